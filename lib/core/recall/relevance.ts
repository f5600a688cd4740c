// Ranking says which memory is best. This says whether any is good, by measures that mean the same in every bank.
import { rarityInEnglish } from "@/lib/core/kernel/text/english-words";
import { SMALL_TALK } from "@/lib/core/kernel/text/small-talk";
import type { Word } from "@/lib/core/kernel/text/tokenize";
import type { Candidate, Pool } from "./signals/candidate";
import { nearness } from "./text-index/date-terms";

/** What it says that a memory has one of the query's words. An everyday word turns up anywhere. */
const WORTH = { everyday: 0.4, common: 0.7, other: 1, date: 0.5 };
const ENOUGH_WORDS = 0.45;
/** A whole prompt touches many subjects, and so is a little near many memories. Too few words still help. */
const CLOSE_ENOUGH = { question: 0.29, moreForPrompt: 0.05, byWords: 0.15 };
/** The share of a relevant memory's score that makes another relevant too. A line of a conversation shows less of its subject. */
const NEARLY_AS_GOOD = { alone: 0.6, inConversation: 0.15 };

function worthOf(word: Word | undefined): number {
  const rarity = word ? rarityInEnglish(word.lower) : Number.POSITIVE_INFINITY;
  if (rarity <= 10) return WORTH.everyday;
  return rarity <= 20 ? WORTH.common : WORTH.other;
}

/** How much of the query's subject a memory holds. A longer query must share more, though not in proportion. */
function evidenceInWords({ query, index }: Pool): ((candidate: Candidate) => number) | undefined {
  const subject = [...query.subject].filter(([term]) => !SMALL_TALK.has(term));
  if (subject.length === 0 && query.subject.size > 0 && query.periods.length === 0) return undefined;
  const worths = new Map(subject.map(([term, word]) => [term, worthOf(word)]));
  const ofDate = index.dateWeight > 0 && index.datesAlone ? WORTH.date : 0;
  const whole = [...worths.values()].reduce((sum, worth) => sum + worth, ofDate);
  // Such as "who is it", which can only match a text that is no more than that.
  if (whole === 0) return ({ matches }) => Math.sign(matches.size);
  return ({ matches, time, signals }) => {
    let held = ofDate > 0 && (nearness(query.periods, time) === 1 || signals.mentioned_date) ? ofDate : 0;
    for (const term of matches.keys()) held += worths.get(term) ?? 0;
    return held / Math.sqrt(whole);
  };
}

/** Marks the results that are worth telling a model. They come best first. */
export function markRelevant(pool: Pool, ranked: readonly Candidate[]): void {
  const inWords = evidenceInWords(pool);
  if (!inWords) return;
  const bar = CLOSE_ENOUGH.question + CLOSE_ENOUGH.moreForPrompt * pool.query.wordiness;
  const passes = (candidate: Candidate): boolean => {
    const words = inWords(candidate);
    return words >= ENOUGH_WORDS || (candidate.similar?.closeness ?? 0) + CLOSE_ENOUGH.byWords * words >= bar;
  };
  const passed = new Set(ranked.filter(passes));
  const [best] = passed;
  if (!best) return;
  for (const candidate of ranked) {
    const isInConversation = candidate.contextNeed > 0;
    const hasCause =
      isInConversation || inWords(candidate) > 0 || candidate.similar || candidate.signals.graph;
    const share = NEARLY_AS_GOOD[isInConversation ? "inConversation" : "alone"];
    candidate.isRelevant =
      passed.has(candidate) || (Boolean(hasCause) && candidate.score >= share * best.score);
  }
  for (const candidate of ranked)
    candidate.isRelevant ||= candidate.broughtBy?.some(({ isRelevant }) => isRelevant);
}
