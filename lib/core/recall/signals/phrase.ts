import type { Signal } from "./candidate";

const WEIGHT = 0.2;

/** Words that follow each other in the query also do in the memory. */
export const phrase: Signal = {
  name: "phrase",
  prepare({ query, index }) {
    const formsOf = (term: string): string[] => index.forms.get(term) ?? [];
    const pairs = query.pairs
      .map(([first, second]) => ({
        first,
        second,
        phrases: formsOf(first).flatMap((one) => formsOf(second).map((other) => ` ${one} ${other} `)),
      }))
      .filter(({ phrases }) => phrases.length > 0);
    if (pairs.length === 0) return undefined;
    return ({ matches, terms }) => {
      let score = 0;
      for (const { first, second, phrases } of matches.size > 1 ? pairs : []) {
        const weaker = Math.min(matches.get(first) ?? 0, matches.get(second) ?? 0);
        if (weaker > 0 && phrases.some((words) => terms.includes(words))) score += WEIGHT * weaker;
      }
      return score;
    };
  },
};
