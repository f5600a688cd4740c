import type { Candidate, Signal } from "../signals/candidate";
import { sayTheSame } from "./judge/same";

/** Past this many different texts, only exact copies are noticed. */
const COMPARED = 24;
const KEPT_SHARE = 0.1;

/** From this many words on, two texts that say the same have half of them in common. */
const LONG_ENOUGH = 6;

interface Compared {
  candidate: Candidate;
  /** The starts of its words, which inflection leaves alone. */
  starts: Set<string>;
}

/** Reading what a text claims is slow, and most pairs have too little in common to need it. */
function isCopy(one: Compared, other: Compared): boolean {
  const fewer = Math.min(one.starts.size, other.starts.size);
  let shared = 0;
  for (const start of one.starts) if (other.starts.has(start)) shared++;
  return (fewer < LONG_ENOUGH || 2 * shared >= fewer) && sayTheSame(one.candidate.text, other.candidate.text);
}

/** Points each result that says what a better one says at that one. They come best first. */
export function markCopies(ranked: readonly Candidate[]): void {
  const byText = new Map<string, Candidate>();
  const compared: Compared[] = [];
  for (const candidate of ranked) {
    const { text, contextNeed } = candidate;
    let first = byText.get(text);
    if (!first && contextNeed === 0 && compared.length < COMPARED) {
      const next = { candidate, starts: new Set(text.toLowerCase().match(/(?<!\w)\w{1,3}/g)) };
      first = compared.find((other) => isCopy(other, next))?.candidate;
      if (!first) compared.push(next);
    }
    if (first) candidate.repeats = first;
    byText.set(text, first ?? candidate);
  }
}

/** A copy goes down the ranking, so that one sentence saved many times cannot take every place. */
export const repeats: Signal = {
  name: "repeats",
  prepare: () => (candidate) => (candidate.repeats ? (KEPT_SHARE - 1) * candidate.score : 0),
};
