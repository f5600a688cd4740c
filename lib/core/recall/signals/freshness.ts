import type { Signal } from "./candidate";
import { standsAlone } from "./context-need";

const BOOST = 0.6;
/** How fast the boost fades with the share of the candidates that are newer. */
const FADE = 8;
/** What was saved within this long counts as saved together. */
const TOGETHER_MS = 3_600_000;

/** A whole prompt carries on recent work, so it favours what was saved last. A question may be about any time. */
export const freshness: Signal = {
  name: "freshness",
  prepare({ query, candidates }) {
    if (query.wordiness === 0 || query.asksAboutPast) return undefined;
    const times = candidates.map(({ time }) => time).sort((a, b) => b - a);
    if ((times[0] ?? 0) - (times.at(-1) ?? 0) <= TOGETHER_MS) return undefined;
    return ({ time, score, documentId }) => {
      if (!standsAlone(documentId)) return 0;
      const newer = times.findIndex((other) => other <= time + TOGETHER_MS) / times.length;
      return score * BOOST * query.wordiness * Math.exp(-FADE * newer);
    };
  },
};
