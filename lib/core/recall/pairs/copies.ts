import type { Candidate, Signal } from "../signals/candidate";
import { sayTheSame } from "./judge/same";

/** Past this many different texts, only exact copies are noticed. */
const COMPARED = 24;
const KEPT_SHARE = 0.1;

/** Points each result that says what a better one says at that one. They come best first. */
export function markCopies(ranked: readonly Candidate[]): void {
  const byText = new Map<string, Candidate>();
  const compared: Candidate[] = [];
  for (const candidate of ranked) {
    const { text, contextNeed } = candidate;
    const mayBeReworded = contextNeed === 0 && compared.length < COMPARED;
    const first =
      byText.get(text) ??
      (mayBeReworded ? compared.find((other) => sayTheSame(other.text, text)) : undefined);
    if (first) candidate.repeats = first;
    else if (mayBeReworded) compared.push(candidate);
    byText.set(text, first ?? candidate);
  }
}

/** A copy goes down the ranking, so that one sentence saved many times cannot take every place. */
export const repeats: Signal = {
  name: "repeats",
  prepare: () => (candidate) => (candidate.repeats ? (KEPT_SHARE - 1) * candidate.score : 0),
};
