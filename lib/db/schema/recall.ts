import { sql } from "drizzle-orm";
import {
  bigint,
  customType,
  index,
  integer,
  pgTable,
  primaryKey,
  real,
  smallint,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import type { JsonObject } from "@/lib/contract/json";
import type { Author } from "@/lib/contract/schemas/common";
import type { TraceEntry, TraceKind } from "@/lib/contract/schemas/trace";
import { bankId } from "./banks";
import { exactText, instant, jsonValue } from "./columns";

const bytes = customType<{ data: Buffer }>({ dataType: () => "bytea" });

/** The totals that BM25 needs, and the next number to give a memory in the index. */
export const indexTotals = pgTable("index_totals", {
  bank_id: bankId().primaryKey(),
  next_ordinal: integer().notNull(),
  passages: integer().notNull(),
  terms: bigint({ mode: "number" }).notNull(),
});

/**
 * Raise this whenever a text's terms would change, as with a new release of the stemmers or the word lists, and
 * generate a migration for the index below. Every bank is then indexed again in the background.
 */
export const TOKENIZER_VERSION = 2;
export const IS_OUTDATED = sql.raw(`tokenizer < ${TOKENIZER_VERSION}`);

/**
 * A recallable memory's text, in one row or several. There is no foreign key to the memory,
 * because its terms are needed after a delete to clear its postings.
 */
export const passages = pgTable(
  "passages",
  {
    bank_id: bankId(),
    memory_id: uuid().notNull(),
    number: smallint().notNull(),
    /** Stands for the memory in postings, where an id would take four times the room. */
    ordinal: integer().notNull(),
    length: integer().notNull(),
    text: text().notNull(),
    /** Its words in order and then their stems, with a space on both sides of each. */
    terms: text().notNull(),
    /** Terms for the day and month of `memory_at`. */
    date_terms: text().notNull(),
    tokenizer: smallint().notNull().default(1),
  },
  (table) => [
    primaryKey({ columns: [table.bank_id, table.memory_id, table.number] }),
    unique("passages_ordinal").on(table.bank_id, table.ordinal, table.number),
    index("passages_outdated").on(table.bank_id, table.ordinal).where(IS_OUTDATED),
  ],
);

/** Where a term occurs, packed for one block of ordinals per row. */
export const postings = pgTable(
  "postings",
  { bank_id: bankId(), term: exactText().notNull(), block: integer().notNull(), entries: bytes().notNull() },
  (table) => [primaryKey({ columns: [table.bank_id, table.term, table.block] })],
);

export type StoredTraceEntry = Omit<TraceEntry, "bank_id" | "memory">;

/** One row for each bank that a recall searched. It names memories by id and holds none of their text. */
export const traces = pgTable(
  "traces",
  {
    bank_id: bankId(),
    id: uuid().notNull(),
    bank_ids: uuid().array().notNull(),
    kind: text().$type<TraceKind>().notNull(),
    at: instant().notNull(),
    account_id: uuid(),
    actor_type: text().$type<Author["type"]>().notNull(),
    actor_id: uuid(),
    actor_name: text().notNull(),
    surface: text().notNull(),
    run_id: text(),
    query: text(),
    request: jsonValue().$type<JsonObject>().notNull(),
    notes: text().array().notNull(),
    /** This bank's share of the ranking. */
    entries: jsonValue().$type<StoredTraceEntry[]>().notNull(),
    /** This bank's memories that the caller was given. */
    delivered_ids: uuid().array().notNull(),
    /** Over all the banks, primers aside. */
    delivered: integer().notNull(),
    block_bytes: integer().notNull(),
    duration_ms: real().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.bank_id, table.id] }),
    index("traces_by_shared_query")
      .using("gin", table.bank_ids)
      .where(sql`cardinality(bank_ids) > 1 and query is not null`),
    index("traces_by_run").on(table.run_id, table.id).where(sql`run_id is not null`),
    index("traces_by_id").on(table.id),
    index("traces_by_memory")
      .using("gin", table.bank_id, table.delivered_ids)
      .with({ gin_pending_list_limit: 256 }),
    index("traces_empty").on(table.bank_id, table.id).where(sql`delivered = 0`),
  ],
);

export type TraceRow = typeof traces.$inferSelect;

export const checks = pgTable(
  "checks",
  {
    bank_id: bankId(),
    id: uuid().notNull(),
    /** A hash of the query and tags, which can be too long to index themselves. */
    fingerprint: text().notNull(),
    query: text().notNull(),
    expected: text().array().notNull(),
    tags: text().array().notNull(),
    created_at: instant().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.bank_id, table.id] }),
    unique("checks_fingerprint").on(table.bank_id, table.fingerprint),
  ],
);

export type CheckRow = typeof checks.$inferSelect;
