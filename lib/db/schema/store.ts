import { bigint, foreignKey, index, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { JsonObject } from "@/lib/contract/json";
import type { Provenance } from "@/lib/contract/schemas/store";
import { bankId } from "./banks";
import { exactText, instant, jsonValue } from "./columns";

export const threads = pgTable(
  "threads",
  {
    bank_id: bankId(),
    id: uuid().notNull(),
    title: text(),
    metadata: jsonValue().$type<JsonObject>().notNull(),
    message_count: integer().notNull(),
    /** The sum of its messages' sizes. */
    size: bigint({ mode: "number" }).notNull(),
    created_at: instant().notNull(),
    updated_at: instant().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.bank_id, table.id] }),
    index("threads_by_creation").on(table.bank_id, table.created_at, table.id),
    index("threads_by_id").on(table.id),
  ],
);

export type ThreadRow = typeof threads.$inferSelect;

export const messages = pgTable(
  "messages",
  {
    bank_id: uuid().notNull(),
    thread_id: uuid().notNull(),
    id: exactText().notNull(),
    /** From 1 to the thread's message count. The bank's lock keeps it free of gaps and repeats. */
    position: integer().notNull(),
    role: text().notNull(),
    /** Text rather than jsonb, which would reorder the keys of a tool call. */
    content_json: text().notNull(),
    /** The length of `content_json` in UTF-16 units, which token limits count. */
    size: integer().notNull(),
    provenance: jsonValue().$type<Provenance>(),
    metadata: jsonValue().$type<JsonObject>().notNull(),
    created_at: instant().notNull(),
    /** Shared by the messages that one event added, so that a rollback can find them. */
    batch_id: uuid(),
  },
  (table) => [
    primaryKey({ columns: [table.bank_id, table.thread_id, table.id] }),
    foreignKey({
      name: "messages_thread",
      columns: [table.bank_id, table.thread_id],
      foreignColumns: [threads.bank_id, threads.id],
    }).onDelete("cascade"),
    index("messages_by_position").on(table.bank_id, table.thread_id, table.position),
  ],
);

export type MessageRow = typeof messages.$inferSelect;
