import { termsOf } from "@/lib/core/kernel/text/tokenize";
import { nearness } from "../text-index/date-terms";
import type { Candidate, Signal } from "./candidate";

const COMPARED = 12;
/** The newer memory must be nearly as good an answer. */
const CLOSE_SCORE = 0.65;
const SHARED_OF_SHORTER = 0.5;
const SHARED_OF_LONGER = 0.25;
const LEAD = 0.001;

/** Age is a weak reason to go first, so even a hint of the past overrules it. */
const MAY_ASK_FOR_EARLIER = /\b(?:first|earliest|before)\b/i;

function sayTheSameThing(one: Set<string>, other: Set<string>): boolean {
  const shared = [...one].filter((term) => other.has(term)).length;
  const [shorter, longer] = [Math.min(one.size, other.size), Math.max(one.size, other.size)];
  return shared > 0 && shared >= SHARED_OF_SHORTER * shorter && shared >= SHARED_OF_LONGER * longer;
}

/** A reranker spreads even near-equals over its whole range, so its share is left out. */
function relevance({ score, signals }: Candidate): number {
  return score - (signals.rerank ?? 0);
}

/** What a person set, such as a higher priority, outweighs age. */
function prior(candidate: Candidate): number {
  const { priority = 0, tier = 0 } = candidate.signals;
  return Math.round((100 * (priority + tier)) / (relevance(candidate) || 1));
}

/** Of two memories that answer with the same words and mostly agree in the rest, the newer goes first. Both stay. */
export const recency: Signal = {
  name: "recency",
  prepare({ query, index, candidates }) {
    // Within a limit such as "before March", the later statement is the one that held at its end.
    const isLimited = query.periods.length > 0 && query.periods.every(({ isLimit }) => isLimit);
    if (
      !isLimited &&
      (query.periods.length > 0 || query.asksAboutPast || MAY_ASK_FOR_EARLIER.test(query.text))
    )
      return undefined;
    const best = candidates
      .filter(({ score, time }) => score > 0 && (!isLimited || nearness(query.periods, time) > 0))
      .sort((a, b) => b.score - a.score)
      .slice(0, COMPARED);
    const terms = new Map(best.map((candidate) => [candidate, new Set(termsOf(candidate.text))]));
    const termsIn = (candidate: Candidate): Set<string> => terms.get(candidate) ?? new Set();
    const restates = (newer: Candidate, older: Candidate): boolean =>
      newer.time > older.time &&
      relevance(newer) >= CLOSE_SCORE * relevance(older) &&
      prior(newer) >= prior(older) &&
      [...older.matches.keys()].every((term) => newer.matches.has(term) || !index.words.has(term)) &&
      sayTheSameThing(termsIn(newer), termsIn(older));

    const lifted = new Map<Candidate, number>();
    for (const newer of best.toSorted((a, b) => a.time - b.time)) {
      const toBeat = best
        .filter((older) => restates(newer, older))
        .map((older) => lifted.get(older) ?? older.score);
      lifted.set(newer, Math.max(newer.score, ...toBeat.map((score) => score + LEAD)));
    }
    return (candidate) => (lifted.get(candidate) ?? candidate.score) - candidate.score;
  },
};
