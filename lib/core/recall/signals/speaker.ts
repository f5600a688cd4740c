import { termsOf } from "@/lib/core/kernel/text/tokenize";
import type { Signal } from "./candidate";

const BOOST = 0.4;
/** In a chat with an assistant, "I" is the user, whose short lines the assistant's long replies would bury. */
const SELF = { boost: 0.95, said: /\b(?:I|[Mm]y|me)\b/, label: /^(?:user|human)$/i };
/** A label that recurs names a speaker or a source; one that does not is just a title with a colon. */
const MIN_LINES = 3;
const LABEL = /^(\p{L}[\p{L}\p{N}._-]{0,23}(?: \p{Lu}[\p{L}.]{0,23})?)(?:: |：)/u;

/** Who a line of a transcript or log is from, as in `Ana: see you on Monday`. */
export function speakerOf(text: string): string | undefined {
  return LABEL.exec(text)?.[1];
}

/** The query names the speaker. What people say is mostly about themselves. */
export const speaker: Signal = {
  name: "speaker",
  prepare({ query, candidates }) {
    const lines = new Map<string | undefined, number>();
    for (const { speaker } of candidates) lines.set(speaker, (lines.get(speaker) ?? 0) + 1);
    const boosts = new Map<string | undefined, number>();
    for (const [name, count] of lines) {
      if (!name || count < MIN_LINES) continue;
      if (SELF.label.test(name) && SELF.said.test(query.text)) boosts.set(name, SELF.boost);
      else if (termsOf(name).some((term) => query.weights.has(term))) boosts.set(name, BOOST);
    }
    if (boosts.size === 0) return undefined;
    return ({ speaker, score }) => (boosts.get(speaker) ?? 0) * score;
  },
};
