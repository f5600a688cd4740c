import type { Signal } from "./candidate";

const ASKS_WHEN = /^\s*(?:when|since when|how long|(?:in |on )?(?:what|which) (?:year|month|date|day))\b/i;
const TELLS_WHEN =
  /\b(?:yesterday|today|tonight|tomorrow|ago|recently|(?:last|next|this|past) (?:week|weekend|month|year|night|morning|summer|winter|spring|fall|autumn)|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:19|20)\d\d|january|february|march|april|june|july|august|september|october|november|december|years|months|weeks|days)\b/i;

const WHEN_ANSWERED = 0.4;
const ONLY_ASKS = -0.3;

/** The memory reads like an answer: it gives a time when one is asked for, and in a conversation it tells rather than asks. */
export const answer: Signal = {
  name: "answer",
  prepare({ query }) {
    const whenBoost = ASKS_WHEN.test(query.text) ? WHEN_ANSWERED : 0;
    return ({ contextNeed: need, score, text }) => {
      if (need === 0 && whenBoost === 0) return 0;
      const timed = whenBoost > 0 && TELLS_WHEN.test(text) ? whenBoost : 0;
      return score * (timed + need * ONLY_ASKS * shareOfQuestions(text));
    };
  },
};

function shareOfQuestions(text: string): number {
  if (!text.includes("?")) return 0;
  const questions = (text.match(/[^.!?]+[.!?]*/g) ?? []).filter((sentence) => sentence.endsWith("?"));
  return questions.join("").length / text.length;
}
