import { CairnError } from "@/lib/contract/errors";
import type { Limits } from "@/lib/core/kernel/settings/settings";
import { countsIn } from "@/lib/core/kernel/text/counts";
import { datesIn, type Period } from "@/lib/core/kernel/text/dates";
import { type QueryTerms, queryTerms } from "@/lib/core/kernel/text/query-terms";

export interface Query extends QueryTerms {
  text: string;
  periods: Period[];
  /** It asks how things were, so what has changed since is no better an answer. */
  asksAboutPast: boolean;
  /** From 0 for a question or a few words to 1 for a whole prompt. */
  wordiness: number;
  /** The same query with other spellings. */
  respelt(text: string): Query;
}

/** In terms. A whole task prompt may mention the past, and is still about the work at hand. */
const LONGEST_QUESTION = 32;

const WORDY = { from: 6, whole: 16 };

const SAYS_PAST =
  /\b(?:originally|initially|previously|formerly|at first|in the past(?! \w+ (?:hour|day|week|month|year)| (?:hour|day|week|month|year))|back (?:then|when)|(?<!\b(?:is|are|was|were|be|been|being|get|gets|got) )(?:I|we|you|they|he|she|it|there|who|what|that) used to|did\b[^.?!]{1,40}\buse to)\b/i;
// "Run lint before you commit" is about now, so these words count only beside a verb in the past tense.
const PAST_VERB = /\b(?:did|was|were|had)\b/i;
const EARLIER = /\b(?:before|prior to|until|first|earliest|earlier|old|older|previous|former|original)\b/i;
const OPENS_EARLIER = /^\s*(?:the |our |my )?(?:earliest|old|previous|former|original)\b/i;

export function checkQuery(text: string, { queryBytes }: Limits): void {
  const bytes = Buffer.byteLength(text);
  if (bytes <= queryBytes) return;
  throw new CairnError("too_large", `query is ${bytes} bytes, and the limit is ${queryBytes}. Shorten it.`);
}

export function readQuery(text: string, now: Date, timeZone?: string): Query {
  const mentions = datesIn(text, now, timeZone);
  const periods = mentions.flatMap((mention) => mention.periods);
  const phrases = {
    dates: mentions.flatMap(({ phrase }) => [phrase, ...countsIn(text)]).join(" "),
    limits: mentions.flatMap(({ phrase, periods }) => (periods[0]?.isLimit ? phrase : [])).join(" "),
  };
  const isOver = periods.length > 0 && periods.every(({ end }) => end <= now.getTime());
  const terms = queryTerms(text, phrases);
  return {
    text,
    ...terms,
    periods,
    wordiness: Math.min(1, Math.max(0, (terms.weights.size - WORDY.from) / (WORDY.whole - WORDY.from))),
    asksAboutPast: terms.weights.size <= LONGEST_QUESTION && (isOver || saysPast(text)),
    respelt(spelling) {
      return { ...this, text: spelling, ...queryTerms(spelling, phrases) };
    },
  };
}

function saysPast(text: string): boolean {
  if (SAYS_PAST.test(text) || OPENS_EARLIER.test(text)) return true;
  return text.split(/[.?!\n]/).some((sentence) => PAST_VERB.test(sentence) && EARLIER.test(sentence));
}
