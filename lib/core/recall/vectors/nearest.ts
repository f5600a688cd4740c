import { type SQL, sql } from "drizzle-orm";
import type { Context } from "@/lib/core/kernel/context/context";
import { runPrepared } from "@/lib/core/kernel/request/prepared";
import { AS_WRITTEN } from "@/lib/db/planner";
import { indexedType, inSpace, type Space, vectorLiteral } from "./space";
import { hasIndex } from "./vector-index";

export type Neighbour = {
  id: string;
  passage: number;
  similarity: number;
};

export interface Search {
  space: Space;
  vector: Float32Array;
  /** A condition on `memories`. */
  eligible: SQL;
  minSimilarity: number;
  limit: number;
}

/** The most that one HNSW search returns. */
const WIDEST_SEARCH = 1000;
/** Measuring this many memories one by one takes about as long as the widest search. */
const FEW = 2500;

/** True of a row `near` whose memory passes the filters and is still at the version that was embedded. */
function isEligible({ space, eligible }: Search): SQL {
  return sql`exists (
    select from memories
    where memories.bank_id = ${space.bankId} and memories.id = near.id and memories.version = near.version and ${eligible}
    ${AS_WRITTEN})`;
}

/** Sorts all of a small bank, and checks the filters from the top until there are enough. */
async function scanAll(ctx: Context, search: Search): Promise<Neighbour[]> {
  const { bankId, model, dimensions } = search.space;
  const query = sql`
    select id, passage, similarity from (
      select memory_id as id, passage, version, -(embedding <#> (select ${vectorLiteral(search.vector)}::vector)) as similarity
      from memory_vectors where bank_id = ${bankId} and model = ${model} and dimensions = ${dimensions}
      order by similarity desc, memory_id, passage ${AS_WRITTEN}) near
    where similarity >= ${search.minSimilarity} and ${isEligible(search)}
    limit (select ${search.limit}::int)`;
  return runPrepared<Neighbour>(ctx, query);
}

/** Filters first, and measures only what is left. Undefined if that is more than `most` memories. */
async function scanEligible(ctx: Context, search: Search, most?: number): Promise<Neighbour[] | undefined> {
  const { rows } = await ctx.db.execute<{ is_whole: boolean; found: Neighbour[] | null }>(sql`
    with eligible as materialized (
      select id, version from memories where memories.bank_id = ${search.space.bankId} and ${search.eligible}
      limit ${most === undefined ? sql`all` : most + 1}
    ), counted as (select ${most === undefined ? sql`true` : sql`count(*) <= ${most}`} as is_whole from eligible limit 1)
    select is_whole, case when is_whole then (select json_agg(nearest) from (
      select id, passage, similarity from eligible, lateral (
        select passage, -(embedding <#> ${vectorLiteral(search.vector)}::vector) as similarity
        from memory_vectors
        where ${inSpace(search.space)} and memory_id = eligible.id and version = eligible.version ${AS_WRITTEN}) near
      where similarity >= ${search.minSimilarity} order by similarity desc, id, passage limit ${search.limit}) nearest) end as found
    from counted`);
  return rows[0]?.is_whole === false ? undefined : (rows[0]?.found ?? []);
}

/** Undefined if the filters left too few of the `width` nearest to trust that nothing was missed. */
async function searchIndex(ctx: Context, search: Search, width: number): Promise<Neighbour[] | undefined> {
  const { space, limit, minSimilarity } = search;
  const type = sql.raw(`${indexedType(space)}(${space.dimensions})`);
  const { rows } = await ctx.db.execute<Neighbour & { is_eligible: boolean }>(sql`
    select id, passage, -distance as similarity, ${isEligible(search)} as is_eligible from (
      select memory_id as id, passage, version, embedding::${type} <#> ${vectorLiteral(search.vector)}::${type} as distance
      from memory_vectors
      where ${inSpace(space)} and (select set_config('hnsw.ef_search', ${String(width)}, true)) is not null
      order by distance limit ${width}) near
    order by distance, id, passage`);
  const found = rows.filter((row) => row.is_eligible && row.similarity >= minSimilarity);
  const reachedUnrelated = rows.some((row) => row.similarity < minSimilarity);
  return reachedUnrelated || found.length >= limit / 2 ? found.slice(0, limit) : undefined;
}

/** The eligible passages nearest to a vector, nearest first. No filter, however selective, can starve it. */
export async function findNearest(ctx: Context, search: Search): Promise<Neighbour[]> {
  if (!(await hasIndex(ctx.cairn, ctx.db, search.space))) return scanAll(ctx, search);
  return (
    (await searchIndex(ctx, search, Math.min(search.limit, WIDEST_SEARCH))) ??
    (await scanEligible(ctx, search, FEW)) ??
    (await searchIndex(ctx, search, WIDEST_SEARCH)) ??
    (await scanEligible(ctx, search)) ??
    []
  );
}
