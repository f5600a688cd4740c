import type { Budget } from "@/lib/contract/schemas/recall";
import type { Context } from "@/lib/core/kernel/context/context";
import { readQuery } from "../search/query";
import type { Search } from "../search/search";
import { byDocument, type Candidate, type Pool } from "../signals/candidate";
import { assessContextNeed } from "../signals/context-need";
import { matchWords } from "../signals/text";
import { searchIndex } from "../text-index/search-index";
import { findSimilar } from "../vectors/find-similar";
import { gistOf } from "./gist";
import { loadHits, loadMemories, type Wanted } from "./load-candidates";

export const CANDIDATES: Record<Budget, number> = { low: 30, mid: 100, high: 500 };

/** Shares of the budget: how many of the nearest in meaning become candidates, and how many bring their neighbours. */
const BY_MEANING = { added: 0.4, withNeighbours: 0.08 };

/** Neighbours and hops come in no set order, and neither sums nor ties may depend on it. */
export function byId(a: { id: string }, b: { id: string }): number {
  return a.id < b.id ? -1 : 1;
}

/** Adds the wanted memories that pass the filters and are not there yet, and the neighbours of the first `seeds`. */
export async function addMissing(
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

/** The candidates that match by words or by meaning, and what the caller should be told of the search. */
export async function gather(ctx: Context, search: Search): Promise<{ pool: Pool; notes: string[] }> {
  const asked = readQuery(search.query, search.now ?? ctx.now, search.timeZone);
  if (search.signals?.date === false) asked.periods = [];
  const index = await searchIndex(ctx, search, asked);
  const budget = CANDIDATES[search.budget];
  const [{ meaning, note }, candidates] = await Promise.all([
    findSimilar(ctx, search, gistOf(index)),
    loadHits(ctx, search, index.hits, Math.max(budget, search.limit)),
  ]);
  const nearest =
    meaning?.similar.slice(0, Math.max(search.limit, Math.ceil(budget * BY_MEANING.added))) ?? [];
  await addMissing(ctx, search, candidates, nearest, Math.ceil(budget * BY_MEANING.withNeighbours));

  candidates.sort(byId);
  const similar = new Map(meaning?.similar.map((near) => [near.id, near]));
  for (const candidate of candidates) candidate.similar = similar.get(candidate.id);
  const documents = byDocument(candidates);
  assessContextNeed(documents);
  return {
    pool: { query: index.query, index, candidates, documents, meaning, unit: matchWords(candidates, index) },
    notes: note ? [note] : [],
  };
}
