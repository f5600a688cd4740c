// People say the same few things in every conversation, so a bank of turns holds a close match for each of them.
import { ANSWERED, ASKED } from "./turn-text";

const CHAT = new Set(
  `a afternoon again agree agreed ahead all alright am amazing an and are awesome better bye can carry cheers continue cool
  correct d day did do does doing done evening exactly excellent fine for go going good got great ha haha hello help hey hi
  hmm how i is it job just k keep later let lgtm like ll lol look looks lot m makes me morning much never mind next nice night
  no nope not now of oh ok okay on one perfect please proceed re really retry right s see sense so sorry sounds stop sure t
  thank thanks that the then there this thx to today too try up very wait was well what with work worked works wow y yeah yep
  yes you your`.split(/\s+/),
);
const MOST_WORDS_OF_A_HABIT = 4;

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

export function isSmallTalk(prompt: string): boolean {
  return wordsOf(prompt).every((word) => CHAT.has(word));
}

/** What "commit and push" led to last time says nothing about this time. A question's answer may. */
export function isSameHabit(prompt: string, turn: string): boolean {
  const words = wordsOf(prompt);
  if (words.length > MOST_WORDS_OF_A_HABIT || /[?？]/.test(prompt)) return false;
  return wordsOf(turn.split(ANSWERED)[0] ?? "").join(" ") === wordsOf(ASKED + prompt).join(" ");
}
