import { type SQL, sql } from "drizzle-orm";
import type { Context } from "@/lib/core/kernel/context/context";
import { runPrepared } from "@/lib/core/kernel/request/prepared";
import { eachRow, rowsOf } from "@/lib/db/by-bank";
import { listOf } from "@/lib/db/planner";
import { eligible, eligibleIn, type Search } from "../search/search";
import type { Candidate } from "../signals/candidate";
import { NEIGHBOUR_REACH } from "../signals/neighbours";
import type { Hit, ScoredPostings } from "../text-index/score-postings";
import { PASSAGE_ROW, type PassageRow, toCandidate } from "./passage";

/** Past this many hits for each one wanted, scanning the bank is cheaper than probing them. */
const DEEPEST_PROBE = 40;
/** One in this many of the candidates, the best ones, bring their neighbours along. */
const SEED_SHARE = 5;
const REACH = sql.raw(String(NEIGHBOUR_REACH));

/** A memory, by the passage named or its first. */
export interface Wanted {
  bankId: string;
  id: string;
  passage?: number;
}

/** A neighbour has no place among those asked for. */
type Row = [place: number | null, passage: PassageRow];

/**
 * The best `count` hits, and the neighbours of the best of those. The filters come before the limit: when the first
 * hits fail them, it looks further down, and at last asks which memories pass at all.
 */
export async function loadHits(
  ctx: Context,
  search: Search,
  scored: ScoredPostings,
  count: number,
): Promise<Candidate[]> {
  for (let depth = 2 * count; depth <= DEEPEST_PROBE * count; ) {
    const hits = scored.best(depth);
    const rows = await selectHits(ctx, search, hits, count);
    const passed = rows.filter(([place]) => place !== null).length;
    if (hits.length < depth || passed === count) return toCandidates(rows, hits);
    // Twice as deep as the pass rate so far calls for.
    depth = Math.ceil((2 * depth * count) / passed);
  }
  const passing = await ordinalsThatPass(ctx, search);
  const hits = scored.best(count, (bank, ordinal) => passing[bank]?.has(ordinal) === true);
  return toCandidates(await selectHits(ctx, search, hits, count), hits);
}

/** The wanted memories that pass the filters, and the neighbours of the first `seeds`. */
export async function loadMemories(
  ctx: Context,
  search: Search,
  wanted: readonly Wanted[],
  seeds: number,
): Promise<Candidate[]> {
  if (wanted.length === 0) return [];
  const banks = wanted.map(({ bankId }) => bankId);
  const ids = wanted.map(({ id }) => id);
  const numbers = wanted.map(({ passage = 0 }) => passage);
  const source = sql`
    ${eachRow(banks, { id: listOf("uuid", ids), number: listOf("int", numbers) })} wanted,
    lateral (select * from passages where bank_id = wanted.bank_id and memory_id = wanted.id and number = wanted.number limit 1) passage`;
  return toCandidates(await selectWithNeighbours(ctx, search, banks, source, wanted.length, seeds), []);
}

async function selectHits(ctx: Context, search: Search, hits: Hit[], count: number): Promise<Row[]> {
  if (hits.length === 0) return [];
  const numbers = (field: "ordinal" | "passage"): SQL =>
    listOf(
      "int",
      hits.map((hit) => hit[field]),
    );
  const banks = hits.map(({ bank }) => search.banks[bank]?.bank.id as string);
  const source = sql`
    ${eachRow(banks, { ordinal: numbers("ordinal"), number: numbers("passage") })} wanted,
    lateral (select * from passages where bank_id = wanted.bank_id and ordinal = wanted.ordinal and number = wanted.number limit 1) passage`;
  return selectWithNeighbours(ctx, search, banks, source, count, Math.ceil(count / SEED_SHARE));
}

// Each lateral is one index probe, fenced off from the filters, so the plan does not depend on table statistics.
async function selectWithNeighbours(
  ctx: Context,
  search: Search,
  bankIds: string[],
  source: SQL,
  count: number,
  seeds: number,
): Promise<Row[]> {
  const passes = eligible(search, ctx.now);
  const query = sql`
    with found as (
      select wanted.place::int, memories.bank_id, memories.document_id, memories.document_position, ${PASSAGE_ROW} as fields
      from ${source}, lateral (select * from memories where bank_id = wanted.bank_id and id = passage.memory_id limit 1) memories
      where ${passes} order by wanted.place limit ${count}
    ), nearby as (
      select bank_id, document_id, generate_series(document_position - ${REACH}, document_position + ${REACH}) as position
      from (select * from found order by place limit ${seeds}) seed
      except select bank_id, document_id, document_position from found
    )
    select json_agg(json_build_array(place, fields)) as rows from (
      select place, fields from found
      union all
      select null, ${PASSAGE_ROW}
      from ${rowsOf("nearby", ["document_id", "position"], bankIds)} wanted, lateral (
        select * from memories
        where bank_id = wanted.bank_id and document_id = wanted.document_id and document_position = wanted.position limit 1) memories,
        lateral (select * from passages where bank_id = wanted.bank_id and memory_id = memories.id and number = 0 limit 1) passage
      where ${passes}) candidate`;
  const [found] = await runPrepared<{ rows: Row[] | null }>(ctx, query);
  return found?.rows ?? [];
}

async function ordinalsThatPass(ctx: Context, search: Search): Promise<Set<number>[]> {
  const passing: Set<number>[] = [];
  for (const searched of search.banks) {
    const { rows } = await ctx.db.execute<{ ordinals: number[] | null }>(sql`
      select json_agg((select ordinal from passages where bank_id = ${searched.bank.id} and memory_id = memories.id and number = 0)) as ordinals
      from memories where ${eligibleIn(search, searched, ctx.now)}`);
    passing.push(new Set(rows[0]?.ordinals));
  }
  return passing;
}

function toCandidates(rows: Row[], hits: Hit[]): Candidate[] {
  return rows.map(([place, row]) => toCandidate(row, place === null ? 0 : hits[place - 1]?.elsewhere));
}
