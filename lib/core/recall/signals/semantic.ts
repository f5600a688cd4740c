import type { Signal } from "./candidate";

const WEIGHT = 0.7;
/** No word starts with "~", so this cannot collide with a term. */
const MEANING = "~meaning";

/** The memory is near the query in meaning. It counts as one more match, so neighbours and the document share in it. */
export const semantic: Signal = {
  name: "semantic",
  prepare({ similar }) {
    if (similar.length === 0) return undefined;
    const strengths = new Map(similar.map(({ id, strength }) => [id, strength]));
    return ({ id, matches }) => {
      const share = WEIGHT * (strengths.get(id) ?? 0);
      if (share > 0) matches.set(MEANING, share);
      return share;
    };
  },
};
