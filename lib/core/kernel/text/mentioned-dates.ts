import { COUNT_IN_WORDS } from "./counts";
import { type Period, periodsIn } from "./dates";

const DAY = 86_400_000;
const MAX_MENTIONS = 4;
const MAX_REMEMBERED = 20_000;

const WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
const COUNT = String.raw`\d{1,3}|an?|${COUNT_IN_WORDS}`;
const RELATIVE = new RegExp(
  String.raw`\b(?:yesterday|tomorrow|last night|(?:last|next) (?:weekend|week|month|year|${WEEKDAY})|(?:${COUNT}) (?:day|week|month|year)s? ago)\b`,
  "gi",
);

/** The parser is too slow to run for every memory of an import, but few phrases and days are distinct. */
const resolved = new Map<string, Period[]>();

function parse(phrase: string, noon: Date): Period[] {
  if (phrase === "last night") return periodsIn("yesterday", noon);
  if (!phrase.endsWith("weekend")) return periodsIn(phrase, noon);
  return periodsIn(phrase.replace("weekend", "saturday"), noon).map(({ start }) => ({
    start,
    end: start + 2 * DAY,
  }));
}

function resolve(phrase: string, day: number): Period[] {
  const key = `${day} ${phrase}`;
  let periods = resolved.get(key);
  if (!periods) {
    if (resolved.size === MAX_REMEMBERED) resolved.clear();
    periods = parse(phrase, new Date((day + 0.5) * DAY));
    resolved.set(key, periods);
  }
  return periods;
}

/** The periods that a text refers to with words such as "last Friday", counted from the UTC day of `writtenAt`. */
export function mentionedPeriods(text: string, writtenAt: number): Period[] {
  const phrases = text.match(RELATIVE)?.slice(0, MAX_MENTIONS) ?? [];
  return phrases.flatMap((phrase) => resolve(phrase.toLowerCase(), Math.floor(writtenAt / DAY)));
}
