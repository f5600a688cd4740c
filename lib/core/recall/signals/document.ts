import type { Candidate, Signal } from "./candidate";

const BEST_MEMORY = 0.2;
const ALL_TERMS = 0.2;

/** The memory's document is about the query: it holds a good match, and its memories together cover the terms. */
export const document: Signal = {
  name: "document",
  prepare({ documents }) {
    const shares = new Map<Candidate, number>();
    for (const members of documents) {
      const bestByTerm = new Map<string, number>();
      let bestMemory = 0;
      for (const { matches } of members) {
        for (const [term, match] of matches) bestByTerm.set(term, Math.max(bestByTerm.get(term) ?? 0, match));
        bestMemory = Math.max(bestMemory, sum(matches.values()));
      }
      const score = BEST_MEMORY * bestMemory + ALL_TERMS * sum(bestByTerm.values());
      for (const member of members) shares.set(member, member.contextNeed * score);
    }
    return (candidate) => shares.get(candidate) ?? 0;
  },
};

function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
