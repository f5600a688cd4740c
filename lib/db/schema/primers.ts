import { pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { belongsToMemory } from "./memories";

/** Which lines of a primer, in any of its versions, were written from which memory. */
export const primerSources = pgTable(
  "primer_sources",
  {
    bank_id: uuid().notNull(),
    primer_id: uuid().notNull(),
    /** It has no foreign key, because the row is needed just after the source is deleted. */
    source_id: uuid().notNull(),
    line_hashes: text().array().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.bank_id, table.primer_id, table.source_id] }),
    belongsToMemory("primer_sources_primer", table.bank_id, table.primer_id),
  ],
);
