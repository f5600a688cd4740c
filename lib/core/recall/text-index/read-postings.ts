import { sql } from "drizzle-orm";
import type { Context } from "@/lib/core/kernel/context/context";
import { runPrepared } from "@/lib/core/kernel/request/prepared";
import { anyOf, eachTerm } from "@/lib/db/by-bank";
import { AS_WRITTEN } from "@/lib/db/planner";
import { rarity } from "./bm25";
import { BLOCK_SIZE, ENTRY_BYTES } from "./entries";

/** A whole prompt is searched by this many of its most telling terms. */
const MAX_TERMS = 64;
const SAMPLED_BLOCKS = 2;

export interface PostingList {
  /** An index into the banks that were asked for. */
  bank: number;
  block: number;
  term: string;
  entries: Buffer;
}

/** Over all the banks, so that their scores can be compared. */
export interface IndexSize {
  passages: number;
  averageLength: number;
}

export interface Postings extends IndexSize {
  lists: PostingList[];
}

type StoredList = Omit<PostingList, "bank"> & { bank_id: string };
type Totals = { term: null; block: number; terms: number };

export async function readPostings(ctx: Context, bankIds: string[], terms: string[]): Promise<Postings> {
  // Each bank's totals ride along as a row without a term, which saves a round trip.
  const query = sql`
    select wanted.bank_id, term, block, entries, null::float8 as terms from ${eachTerm(bankIds, terms)} wanted, lateral (
      select block, entries from postings where bank_id = wanted.bank_id and term = wanted.term ${AS_WRITTEN}) list
    union all
    select bank_id, null, passages, null, terms from index_totals where ${anyOf(sql`bank_id`, bankIds)}`;
  const rows = await runPrepared<StoredList | Totals>(ctx, query);
  const places = new Map(bankIds.map((id, place) => [id, place]));
  const totals = rows.filter((row) => row.term === null);
  const passages = totals.reduce((sum, row) => sum + row.block, 0);
  const length = totals.reduce((sum, row) => sum + row.terms, 0);
  return {
    lists: rows
      .filter((row) => row.term !== null)
      .map(({ bank_id, block, term, entries }) => ({
        bank: places.get(bank_id) as number,
        block,
        term,
        entries,
      })),
    passages,
    averageLength: Math.max(1, length / Math.max(1, passages)),
  };
}

/**
 * The terms worth searching, and those that it found no memory to hold. Rarity is estimated from each term's newest
 * blocks, at a cost that does not grow with the bank.
 */
export async function mostTellingTerms(
  ctx: Context,
  bankIds: string[],
  weights: Map<string, number>,
  forms: Map<string, string[]>,
): Promise<{ terms: string[]; absent: Set<string> }> {
  if (weights.size <= MAX_TERMS) return { terms: [...weights.keys()], absent: new Set() };
  const { rows } = await ctx.db.execute<{ term: string; holding: number; sampled: number }>(sql`
    select term, sum(sample.bytes)::int / ${ENTRY_BYTES}::int as holding, sum(
      totals.next_ordinal - case when sample.blocks < ${SAMPLED_BLOCKS} then 0 else sample.oldest * ${BLOCK_SIZE} end)::int as sampled
    from ${eachTerm(bankIds, [...new Set([...forms.values()].flat())])} wanted
    join index_totals totals on totals.bank_id = wanted.bank_id, lateral (
      select sum(octet_length(entries)) as bytes, count(*) as blocks, min(block) as oldest from (
        select block, entries from postings where bank_id = wanted.bank_id and term = wanted.term
        order by block desc limit ${SAMPLED_BLOCKS}) newest) sample
    where sample.blocks > 0
    group by term`);
  const rarities = new Map(rows.map((row) => [row.term, rarity(row.sampled, row.holding)]));
  const worth = new Map<string, number>();
  const absent = new Set<string>();
  for (const [term, weight] of weights) {
    const held = forms.get(term)?.flatMap((form) => rarities.get(form) ?? []) ?? [];
    if (held.length === 0) absent.add(term);
    else worth.set(term, weight * Math.min(...held));
  }
  const terms = [...worth.keys()].sort((a, b) => (worth.get(b) ?? 0) - (worth.get(a) ?? 0));
  return { terms: terms.slice(0, MAX_TERMS), absent };
}
