import type { Budget } from "@/lib/contract/schemas/recall";
import type { Context } from "@/lib/core/kernel/context/context";
import { describeModelFailure } from "@/lib/core/kernel/models/model-error";
import { rerankerOf } from "@/lib/core/kernel/models/reranker";
import { fuse, SIGNALS } from "./fuse";
import { loadHits, loadMemories, type Wanted } from "./gather/load-candidates";
import { type Bring, followChanges } from "./pairs/follow-changes";
import { markRepeats } from "./pairs/mark-repeats";
import { checkQuery, readQuery } from "./search/query";
import type { Search } from "./search/search";
import { byDocument, type Candidate, type Pool, type Signal } from "./signals/candidate";
import { assessContextNeed } from "./signals/context-need";
import { findHops, graph } from "./signals/graph";
import { recency } from "./signals/recency";
import { rerank } from "./signals/rerank";
import { matchWords } from "./signals/text";
import { type IndexMatch, searchIndex } from "./text-index/search-index";
import { embedQuery, findSimilar, type Similar } from "./vectors/find-similar";

export const CANDIDATES: Record<Budget, number> = { low: 30, mid: 100, high: 500 };

/** A match that scores less than this share of the best one is noise. */
const WEAK = 0.04;
/** Shares of the budget: how many of the nearest in meaning become candidates, and how many bring their neighbours. */
const BY_MEANING = { added: 0.4, withNeighbours: 0.08 };

export interface Ranking {
  /** Best first. Not yet cut to the search's limit. */
  ranked: Candidate[];
  weak: Candidate[];
  examined: number;
  /** Missing when there was nothing to search for. */
  index?: IndexMatch;
  notes: string[];
}

/** Neighbours and hops come in no set order, and neither sums nor ties may depend on it. */
function byId(a: { id: string }, b: { id: string }): number {
  return a.id < b.id ? -1 : 1;
}

/** Adds the wanted memories that pass the filters and are not there yet, and the neighbours of the first `seeds`. */
async function addMissing(
  ctx: Context,
  search: Search,
  candidates: Candidate[],
  wanted: readonly Wanted[],
  seeds: number,
): Promise<void> {
  const known = new Set(candidates.map(({ id }) => id));
  const toLoad = wanted.filter(({ id }, place) => place < seeds || !known.has(id));
  for (const candidate of await loadMemories(ctx, search, toLoad, seeds)) {
    if (!known.has(candidate.id)) candidates.push(candidate);
    known.add(candidate.id);
  }
}

async function searchWords(
  ctx: Context,
  search: Search,
): Promise<Pick<Pool, "query" | "index" | "candidates">> {
  const query = readQuery(search.query, search.now ?? ctx.now, search.timeZone);
  if (search.signals?.date === false) query.periods = [];
  const index = await searchIndex(ctx, search, query);
  const candidates = await loadHits(
    ctx,
    search,
    index.hits,
    Math.max(CANDIDATES[search.budget], search.limit),
  );
  return { query: index.query, index, candidates };
}

async function searchMeaning(ctx: Context, search: Search): Promise<{ similar: Similar[]; note?: string }> {
  const { vector, note } = await embedQuery(ctx, search);
  return { similar: vector ? await findSimilar(ctx, search, vector) : [], note };
}

/** The candidates that match by words or by meaning, which are searched at the same time. */
async function gather(ctx: Context, search: Search): Promise<{ pool: Pool; notes: string[] }> {
  const [{ similar, note }, { query, index, candidates }] = await Promise.all([
    searchMeaning(ctx, search),
    searchWords(ctx, search),
  ]);
  const nearest = similar.slice(
    0,
    Math.max(search.limit, Math.ceil(CANDIDATES[search.budget] * BY_MEANING.added)),
  );
  await addMissing(
    ctx,
    search,
    candidates,
    nearest,
    Math.ceil(CANDIDATES[search.budget] * BY_MEANING.withNeighbours),
  );
  candidates.sort(byId);
  const documents = byDocument(candidates);
  assessContextNeed(documents);
  return {
    pool: { query, index, candidates, documents, similar, unit: matchWords(candidates, index) },
    notes: note ? [note] : [],
  };
}

/**
 * Filter, gather, score. The same state and search give the same ranking. It may wait for a model,
 * so it is never called in a transaction.
 */
export async function rankMemories(ctx: Context, search: Search): Promise<Ranking> {
  checkQuery(search.query, ctx.cairn.settings.limits);
  if (search.banks.length === 0 || search.query.trim() === "")
    return { ranked: [], weak: [], examined: 0, notes: [] };

  const startedAt = performance.now();
  const { pool, notes } = await gather(ctx, search);
  const isOn = (name: string): boolean => search.signals?.[name] !== false;
  const add = (...signals: Signal[]): Candidate[] =>
    fuse(
      pool,
      signals.filter(({ name }) => isOn(name)),
    );
  let scored = add(...SIGNALS);

  // These start from the best results so far, so each needs the sum of those before it.
  const hops = isOn("graph") ? await findHops(ctx, pool, scored) : [];
  if (hops.length > 0) {
    await addMissing(ctx, search, pool.candidates, hops.toSorted(byId), 0);
    scored = add(graph(hops));
  }
  const reranker = search.budget === "high" && isOn("rerank") ? rerankerOf(ctx.cairn) : undefined;
  if (reranker && scored.length > 1) {
    await rerank(reranker, search.query, scored, performance.now() - startedAt).then(add, (error) =>
      notes.push(`Reranking was skipped. ${describeModelFailure(error)}`),
    );
  }
  scored = add(recency);
  const bring: Bring = (wanted) => addMissing(ctx, search, pool.candidates, wanted.toSorted(byId), 0);
  if (isOn("newer")) scored = add(...(await followChanges(ctx, search, pool, scored, bring)));
  await markRepeats(ctx, scored.slice(0, search.limit));

  const floor = WEAK * (scored[0]?.score ?? 0);
  return {
    ranked: scored.filter(({ score }) => score >= floor),
    weak: scored.filter(({ score }) => score < floor),
    examined: pool.candidates.length,
    index: pool.index,
    notes,
  };
}
