import { integer, pgTable, primaryKey, uuid } from "drizzle-orm/pg-core";
import { belongsToMemory } from "./memories";

/** Memories that wait for a vector. The vectors need pgvector, so lib/core/recall/vectors/vector-table.ts creates their table. */
export const pendingEmbeddings = pgTable(
  "pending_embeddings",
  { bank_id: uuid().notNull(), memory_id: uuid().notNull(), version: integer().notNull() },
  (table) => [
    primaryKey({ columns: [table.bank_id, table.memory_id] }),
    belongsToMemory("pending_embeddings_memory", table.bank_id, table.memory_id),
  ],
);
