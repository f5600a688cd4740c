import type { Context } from "@/lib/core/kernel/context/context";
import { describeModelFailure } from "@/lib/core/kernel/models/model-error";
import { rerankerOf } from "@/lib/core/kernel/models/reranker";
import { fuse, SIGNALS } from "./fuse";
import { addMissing, byId, gather } from "./gather/gather";
import { markCopies, repeats } from "./pairs/copies";
import { type Bring, followChanges } from "./pairs/follow-changes";
import { markRepeats } from "./pairs/mark-repeats";
import { markRelevant } from "./relevance";
import { checkQuery } from "./search/query";
import type { Search } from "./search/search";
import type { Candidate, Signal } from "./signals/candidate";
import { findHops, graph } from "./signals/graph";
import { recency } from "./signals/recency";
import { rerank } from "./signals/rerank";
import type { IndexMatch } from "./text-index/search-index";

/** A match that scores less than this share of the best one is noise. */
const WEAK = 0.04;

export interface Ranking {
  /** Best first. Not yet cut to the search's limit. */
  ranked: Candidate[];
  weak: Candidate[];
  examined: number;
  /** Missing when there was nothing to search for. */
  index?: IndexMatch;
  notes: string[];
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
  markCopies(scored);
  await markRepeats(ctx, scored.filter((candidate) => !candidate.repeats).slice(0, search.limit));
  markRelevant(pool, scored);

  const floor = WEAK * (scored[0]?.score ?? 0);
  const weak = new Set(scored.filter(({ score }) => score < floor));
  return {
    ranked: add(repeats).filter((candidate) => !weak.has(candidate)),
    weak: [...weak],
    examined: pool.candidates.length,
    index: pool.index,
    notes,
  };
}
