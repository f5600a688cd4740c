import type { RetentionRules } from "@/lib/contract/schemas/retention";

export type RuleName = keyof RetentionRules;

const MOST_DAYS = 36_500;
const LARGEST_COUNT = 2_000_000_000;
const TO_TURN_OFF = "Leave it empty to turn the rule off.";

/** What is wrong with a rule as it was typed, in a person's words. */
export function problemOf(name: RuleName, typed: string): string | null {
  if (typed.trim() === "") return null;
  const number = /^\s*\d*\.?\d+\s*$/.test(typed) ? Number(typed) : Number.NaN;
  if (name.endsWith("_days")) {
    if (number > MOST_DAYS) return `That is over 100 years. ${TO_TURN_OFF}`;
    return number > 0 ? null : `Enter a number of days above 0. ${TO_TURN_OFF}`;
  }
  // The API takes a limit of 0 tokens, which empties every thread. Whoever types 0 here means "off".
  const least = name === "summarize_after_messages" ? 3 : 1;
  if (number > LARGEST_COUNT) return `That is too large. ${TO_TURN_OFF}`;
  return Number.isInteger(number) && number >= least
    ? null
    : `Enter a whole number, ${least} or more. ${TO_TURN_OFF}`;
}
