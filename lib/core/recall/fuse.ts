import { answer } from "./signals/answer";
import type { Candidate, Pool, Signal } from "./signals/candidate";
import { coverage } from "./signals/coverage";
import { date } from "./signals/date";
import { document } from "./signals/document";
import { freshness } from "./signals/freshness";
import { mentionedDate } from "./signals/mentioned-date";
import { neighbours } from "./signals/neighbours";
import { phrase } from "./signals/phrase";
import { priority, tier } from "./signals/priors";
import { semantic } from "./signals/semantic";
import { speaker } from "./signals/speaker";
import { substance } from "./signals/substance";
import { text } from "./signals/text";

/** What the memory matches, then what its surroundings add, then what scales the total. */
export const SIGNALS: readonly Signal[] = [
  text,
  coverage,
  semantic,
  phrase,
  date,
  mentionedDate,
  neighbours,
  document,
  speaker,
  answer,
  substance,
  freshness,
  priority,
  tier,
];

const PRECISION = 1e6;

/** Sums each signal's share into a score, and gives the candidates that have one, best first. */
export function fuse(pool: Pool, signals: readonly Signal[]): Candidate[] {
  for (const signal of signals) {
    const shareOf = signal.prepare(pool);
    if (!shareOf) continue;
    for (const candidate of pool.candidates) {
      const share = rounded(shareOf(candidate));
      if (share === 0) continue;
      candidate.signals[signal.name] = share;
      candidate.score = rounded(candidate.score + share);
    }
  }
  return pool.candidates.filter((candidate) => candidate.score > 0).sort(byRank);
}

/** Ties break on id, which puts the newer memory first. */
function byRank(a: Candidate, b: Candidate): number {
  return b.score - a.score || (a.id < b.id ? 1 : -1);
}

function rounded(score: number): number {
  return Math.round(score * PRECISION) / PRECISION;
}
