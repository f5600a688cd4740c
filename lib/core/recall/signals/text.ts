import { B, saturation } from "../text-index/bm25";
import type { IndexMatch } from "../text-index/search-index";
import type { Candidate, Signal } from "./candidate";

/** Among the lines of a conversation, a longer one says more rather than rambling, so length counts less against it. */
const LENGTH_RELIEF = 0.6;

/** Fills in each candidate's BM25 score by term, and gives the unit that they were divided by. */
export function matchWords(candidates: Candidate[], index: IndexMatch): number {
  const words = [...index.words].map(([term, weight]) => ({
    term,
    weight,
    spaced: (index.forms.get(term) ?? []).map((form) => ` ${form} `),
  }));
  let unit = index.dateWeight / 2;
  for (const candidate of candidates) {
    const b = B * (1 - LENGTH_RELIEF * candidate.contextNeed);
    let total = candidate.elsewhere;
    for (const { term, weight, spaced } of words) {
      let count = 0;
      for (const form of spaced) count = Math.max(count, occurrences(candidate.terms, form));
      if (count === 0) continue;
      const score = weight * saturation(count, candidate.length / index.averageLength, b);
      candidate.matches.set(term, score);
      total += score;
    }
    unit = Math.max(unit, total);
  }
  for (const { matches } of candidates) for (const [term, score] of matches) matches.set(term, score / unit);
  return unit || 1;
}

function occurrences(terms: string, spaced: string): number {
  let count = 0;
  for (let at = terms.indexOf(spaced); at !== -1; at = terms.indexOf(spaced, at + 1)) count++;
  return count;
}

/** BM25 over the key, summary, tags and value. */
export const text: Signal = {
  name: "text",
  prepare:
    ({ index, unit }) =>
    ({ matches, elsewhere }) => {
      let score = elsewhere / unit;
      for (const [term, match] of matches) if (index.words.has(term)) score += match;
      return score;
    },
};
