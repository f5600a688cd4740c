import type { Signal } from "./candidate";

/** A model is believed as far as its nearest results stand out, and most for a short question about whole statements. */
const BY_LEAD = { always: 2.6, atItsBest: 3, mostLead: 0.45 };
/** Added for a text that stands alone, and taken off for a line that means little without its conversation. */
const BY_TEXT = { alone: 0.6, inConversation: -0.2 };
/** Words in common make texts near in meaning too, and they have been counted. */
const ALREADY_MATCHED = 0.8;
const LEAST_WEIGHT = 0.05;

/** The memory is near the query in meaning. */
export const semantic: Signal = {
  name: "semantic",
  prepare({ meaning, query }) {
    if (!meaning) return undefined;
    const lead = Math.min(meaning.lead, BY_LEAD.mostLead);
    // Most models know English best, and the default one knows nothing else.
    const isEnglish = Number(!query.isForeign);
    return ({ similar, contextNeed: need, signals }) => {
      if (!similar) return 0;
      const atItsBest = isEnglish * (1 - need) * (1 - query.wordiness);
      const weight =
        lead * (BY_LEAD.always + BY_LEAD.atItsBest * atItsBest) +
        isEnglish * (BY_TEXT.alone * (1 - need) + BY_TEXT.inConversation * need);
      return similar.strength * Math.max(LEAST_WEIGHT, weight - ALREADY_MATCHED * (signals.text ?? 0));
    };
  },
};
