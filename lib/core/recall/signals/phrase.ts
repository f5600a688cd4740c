import type { Signal } from "./candidate";

const WEIGHT = 0.3;

/** Words that follow each other in the query also do in the memory. */
export const phrase: Signal = {
  name: "phrase",
  prepare({ query, index }) {
    const pairs = query.pairs.filter((pair) => pair.every((term) => index.words.has(term)));
    if (pairs.length === 0) return undefined;
    return ({ matches, terms }) => {
      let score = 0;
      for (const [first, second] of matches.size > 1 ? pairs : []) {
        const weaker = Math.min(matches.get(first) ?? 0, matches.get(second) ?? 0);
        if (weaker > 0 && terms.includes(` ${first} ${second} `)) score += WEIGHT * weaker;
      }
      return score;
    };
  },
};
