import { sql } from "drizzle-orm";
import { bigserial, index, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { JsonObject } from "@/lib/contract/json";
import type { Author } from "@/lib/contract/schemas/common";
import type { MemoryKind, RetentionPolicy, Status, Tier } from "@/lib/contract/schemas/memory";
import type { PartKind } from "@/lib/contract/schemas/rollback";
import { bankId } from "./banks";
import { exactText, instant, jsonValue } from "./columns";

/** Where a memory belongs and came from. What it lacks is left out. */
export interface MemoryLabels {
  kind?: MemoryKind;
  document_id?: string;
  document_position?: number;
  run_id?: string;
  source_task_id?: string;
}

/** A memory's state without its contents, which the version number leads to. */
export interface MemoryState {
  version: number;
  tier: Tier;
  priority: number;
  status: Status | null;
  is_archived: boolean;
  is_locked: boolean;
  is_sensitive: boolean;
  is_withheld: boolean;
  retention_policy: RetentionPolicy;
  expires_at: string | null;
  /** Missing where they are not known: in older events, and after a permanent delete or a scrub. */
  labels?: MemoryLabels;
}

/** A change to something other than a memory, listed in an event's `detail.parts`. A null state means absent. */
export type PartChange = { kind: PartKind; id: string; before: string | null; after: string | null };

// Events hold ids and settings, never contents, so a permanent delete leaves no text behind.
const eventColumns = () => ({
  id: bigserial({ mode: "number" }).notNull(),
  at: instant().notNull(),
  request_id: uuid().notNull(),
  operation: text().notNull(),
  kind: text().notNull(),
  actor_type: text().$type<Author["type"]>().notNull(),
  /** The key or account that acted. */
  actor_id: uuid(),
  actor_name: text().notNull(),
  account_id: uuid(),
  surface: text().notNull(),
  detail: jsonValue().$type<JsonObject>(),
});

/** Written under the bank's lock, so within a bank `id` follows commit order and `at` never goes back. */
export const events = pgTable(
  "events",
  {
    bank_id: bankId(),
    ...eventColumns(),
    run_id: text(),
    memory_id: uuid(),
    before: jsonValue().$type<MemoryState>(),
    after: jsonValue().$type<MemoryState>(),
  },
  (table) => [
    primaryKey({ columns: [table.bank_id, table.id] }),
    index("events_by_memory").on(table.bank_id, table.memory_id, table.id).where(sql`memory_id is not null`),
    index("events_by_time").on(table.bank_id, table.at),
  ],
);

export type EventRow = typeof events.$inferSelect;

/** Rows that have no history of their own, kept so that a rollback can put them back. Nothing else reads them. */
export const setAside = pgTable(
  "set_aside",
  {
    bank_id: bankId(),
    kind: text().$type<"thread" | "message" | "check" | "profile">().notNull(),
    /** The thread, check or bank whose permanent delete takes the row too. */
    owner_id: uuid().notNull(),
    /** Tells an owner's rows apart: a message's id, or a digest of the contents. */
    name: exactText().notNull(),
    contents: jsonValue().$type<JsonObject>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.bank_id, table.kind, table.owner_id, table.name] })],
);

/** Changes that belong to no bank, or outlive theirs: accounts, keys and deleted banks. */
export const accountEvents = pgTable("account_events", eventColumns(), (table) => [
  primaryKey({ columns: [table.id] }),
  index("account_events_by_account").on(table.account_id, table.id),
]);
