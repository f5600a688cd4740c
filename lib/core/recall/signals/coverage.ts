import type { Signal } from "./candidate";

const WEIGHT = { question: 0.5, prompt: 2.5 };

/** The share of the query's words that the memory has, however often and however long it is. Rare ones count more. */
export const coverage: Signal = {
  name: "coverage",
  prepare({ query, index: { words } }) {
    const whole = [...words.values()].reduce((sum, weight) => sum + weight, 0);
    const weight = WEIGHT.question + query.wordiness * (WEIGHT.prompt - WEIGHT.question);
    return ({ matches }) => {
      let held = 0;
      for (const term of matches.keys()) held += words.get(term) ?? 0;
      return held && (weight * held) / whole;
    };
  },
};
