import type { Signal } from "./candidate";

const BY_LENGTH = 0.2;
/** In terms. */
const USUAL_LENGTH = 20;
const BY_NAME = 0.09;
const MOST_NAMES = 3;
const NAME_IN_SENTENCE = /(?<=[\p{Ll},] )\p{Lu}\p{Ll}{2,}/gu;

/** In a conversation, a line that is long or names someone or something new tells more than a reaction does. */
export const substance: Signal = {
  name: "substance",
  prepare({ candidates }) {
    const speakers = [...new Set(candidates.flatMap(({ speaker }) => speaker ?? []))];
    const isNew = (name: string): boolean => !speakers.some((speaker) => speaker.startsWith(name));
    return ({ contextNeed, length, score, text }) => {
      if (contextNeed === 0 || score === 0) return 0;
      const names = Math.min(MOST_NAMES, text.match(NAME_IN_SENTENCE)?.filter(isNew).length ?? 0);
      const size = Math.log((USUAL_LENGTH / 2 + length) / (USUAL_LENGTH / 2 + USUAL_LENGTH));
      return score * contextNeed * (BY_LENGTH * size + BY_NAME * names);
    };
  },
};
