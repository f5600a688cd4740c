import type { Context } from "@/lib/core/kernel/context/context";
import { termsOf } from "@/lib/core/kernel/text/tokenize";
import { findConnected } from "../entities/find-connected";
import type { Candidate, Pool, Signal } from "./candidate";

const SEEDS = 3;
const SEED_SCORE = 0.6;
const CARRY = 0.4;
/** From this many other memories on, an entity that is in most of a small bank is boilerplate. */
const BOILERPLATE_FROM = 3;

/** A memory that one of the best results leads to. */
export interface Hop {
  bankId: string;
  id: string;
  seedScore: number;
  carry: number;
}

/** Follows the best results one hop. An entity that the query names has already been searched for. */
export async function findHops(
  ctx: Context,
  { query, index }: Pool,
  ranked: readonly Candidate[],
): Promise<Hop[]> {
  const seeds = ranked.slice(0, SEEDS).filter(({ score }) => score >= SEED_SCORE * (ranked[0]?.score ?? 0));
  if (seeds.length === 0) return [];
  const tellsNothing = (entity: string, among: number): boolean =>
    (among >= BOILERPLATE_FROM && among + 1 > index.passages / 2) ||
    termsOf(entity).every((term) => query.weights.has(term));
  return (await findConnected(ctx, seeds)).flatMap(({ seed, id, entity, among }) => {
    const from = seeds[seed];
    if (!from || (entity !== null && tellsNothing(entity, among))) return [];
    return [{ bankId: from.bankId, id, seedScore: from.score, carry: CARRY / Math.sqrt(among) }];
  });
}

/** The memory shares a rare entity or a link with a top result. It moves toward that result and never passes it. */
export function graph(hops: readonly Hop[]): Signal {
  return {
    name: "graph",
    prepare: () => (candidate) =>
      hops.reduce(
        (share, { id, seedScore, carry }) =>
          id === candidate.id ? Math.max(share, carry * (seedScore - candidate.score)) : share,
        0,
      ),
  };
}
