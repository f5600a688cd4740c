import { sql } from "drizzle-orm";
import { boolean, index, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { Keep, PairReason } from "@/lib/contract/schemas/conflict";
import { belongsToMemory } from "./memories";

/** A guess that one memory replaces or repeats another. It can be worked out again, and holds no text. */
export const pairs = pgTable(
  "pairs",
  {
    bank_id: uuid().notNull(),
    older_id: uuid().notNull(),
    newer_id: uuid().notNull(),
    reason: text().$type<PairReason>().notNull(),
    /** If not, each holds on its own branch, and there is nothing for a person to settle. */
    is_on_one_branch: boolean().notNull(),
    /** One of the two has left recall. It only spares the queue a look, so a pair without the mark may have too. */
    is_dormant: boolean().notNull().default(false),
    /** What an LLM would keep. */
    proposal: text().$type<Keep>(),
  },
  (table) => [
    primaryKey({ columns: [table.bank_id, table.older_id, table.newer_id] }),
    belongsToMemory("pairs_older", table.bank_id, table.older_id),
    belongsToMemory("pairs_newer", table.bank_id, table.newer_id),
    index("pairs_by_newer").on(table.bank_id, table.newer_id, table.older_id),
    index("pairs_awake").on(table.bank_id).where(sql`is_on_one_branch and not is_dormant`),
  ],
);

/** Memories whose pairs are still to be found. */
export const pendingPairs = pgTable(
  "pending_pairs",
  {
    bank_id: uuid().notNull(),
    memory_id: uuid().notNull(),
    /** Goes up with each further change, so that a job which read the memory before it leaves the row. */
    turn: integer().notNull().default(0),
  },
  (table) => [
    primaryKey({ columns: [table.bank_id, table.memory_id] }),
    belongsToMemory("pending_pairs_memory", table.bank_id, table.memory_id),
  ],
);

/** Memories that have got a vector, and are still to be compared with their nearest in meaning. */
export const pendingPairsByMeaning = pgTable(
  "pending_pairs_by_meaning",
  {
    bank_id: uuid().notNull(),
    memory_id: uuid().notNull(),
    turn: integer().notNull().default(0),
  },
  (table) => [
    primaryKey({ columns: [table.bank_id, table.memory_id] }),
    belongsToMemory("pending_pairs_by_meaning_memory", table.bank_id, table.memory_id),
  ],
);
