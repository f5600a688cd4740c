import type { Connection, Seed } from "../entities/find-connected";
import type { Candidate } from "../signals/candidate";
import type { Postings } from "../text-index/read-postings";
import type { ScoredPostings } from "../text-index/score-postings";

/** One in this many of the candidates, the best ones, bring their neighbours along. */
export const SEED_SHARE = 5;

/** A memory, by the passage named or its first. */
export interface Wanted extends Seed {
  passage?: number;
}

/** What one search reads its banks through. Every candidate that it gives has passed the search's filters. */
export interface Source {
  postings(terms: string[]): Promise<Postings>;
  /** The best `count` hits, and the neighbours of the best of those. */
  hits(scored: ScoredPostings, count: number): Promise<Candidate[]>;
  /** The wanted memories, and the neighbours of the first `seeds`. */
  memories(wanted: readonly Wanted[], seeds: number): Promise<Candidate[]>;
  connected(seeds: readonly Seed[]): Promise<Connection[]>;
}
