import { sql } from "drizzle-orm";
import { boolean, index, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { JsonObject } from "@/lib/contract/json";
import type { Author } from "@/lib/contract/schemas/common";
import type { ProposalAction, ProposalReason, ProposalStatus } from "@/lib/contract/schemas/review";
import { bankId } from "./banks";
import { exactText, instant, jsonValue } from "./columns";
import { belongsToMemory } from "./memories";

/** Changes that wait for a person. A proposed note is a withheld memory, and its row here points at it. */
export const proposals = pgTable(
  "proposals",
  {
    bank_id: bankId(),
    id: uuid().notNull(),
    action: text().$type<ProposalAction>().notNull(),
    reason: text().$type<ProposalReason>().notNull(),
    status: text().$type<ProposalStatus>().notNull(),
    /** Null until a proposed new memory exists. */
    memory_id: uuid(),
    key: exactText().notNull(),
    /** The key is only the id that the new memory will get. */
    is_keyless: boolean().notNull(),
    changes: jsonValue().$type<JsonObject>().notNull(),
    /** The version that the proposer would have replaced. */
    base_version: integer(),
    is_sensitive: boolean().notNull(),
    /** The reviewer changed the value before accepting it. */
    is_edited: boolean().notNull().default(false),
    proposed_by: jsonValue().$type<Author>().notNull(),
    created_at: instant().notNull(),
    decided_by: jsonValue().$type<Author>(),
    decided_at: instant(),
  },
  (table) => [
    primaryKey({ columns: [table.bank_id, table.id] }),
    belongsToMemory("proposals_memory", table.bank_id, table.memory_id),
    index("proposals_by_memory").on(table.bank_id, table.memory_id),
    index("proposals_pending").on(table.bank_id, table.key).where(sql`status = 'pending'`),
  ],
);

export type ProposalRow = typeof proposals.$inferSelect;
