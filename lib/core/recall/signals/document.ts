import type { Candidate, Signal } from "./candidate";

const BY_MEANING = 0.8;
const BY_WORDS = { bestMemory: 0.165, allTerms: 0.165 };

/** The memory's document is about the query. A model tells that better than words do. */
export const document: Signal = {
  name: "document",
  prepare({ documents, meaning }) {
    const scoreOf = meaning?.similar.length ? nearestInMeaning : matchByWords;
    const shares = new Map<Candidate, number>();
    for (const members of documents) {
      const score = scoreOf(members);
      for (const member of members) shares.set(member, member.contextNeed * score);
    }
    return (candidate) => shares.get(candidate) ?? 0;
  },
};

function nearestInMeaning(members: Candidate[]): number {
  return BY_MEANING * Math.max(...members.map(({ similar }) => similar?.strength ?? 0));
}

/** It holds a good match, and its memories together cover the terms. */
function matchByWords(members: Candidate[]): number {
  const bestByTerm = new Map<string, number>();
  let bestMemory = 0;
  for (const { matches } of members) {
    for (const [term, match] of matches) bestByTerm.set(term, Math.max(bestByTerm.get(term) ?? 0, match));
    bestMemory = Math.max(bestMemory, sum(matches.values()));
  }
  return BY_WORDS.bestMemory * bestMemory + BY_WORDS.allTerms * sum(bestByTerm.values());
}

function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
