import { casual, type ParsedResult } from "chrono-node/en";
import { DateTime } from "luxon";
import { withCountsAsDigits } from "./counts";

/** A stretch of time in milliseconds, without its end. */
export interface Period {
  start: number;
  end: number;
  /** It is all the time on one side of a date, as in "before March" or "since Monday". */
  isLimit?: true;
}

/** A phrase that names a time. "In June" has a period for each year. */
export interface DateMention {
  phrase: string;
  periods: Period[];
}

const MAX_MENTIONS = 4;
/** "In June" names the June of each of this many years. */
const YEARS_BACK = 12;
const CONTEXT = 32;
const LONG_AGO = Date.UTC(1000, 0);

const MONTH =
  "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";
const NAMES_MONTH = new RegExp(String.raw`\b(?:${MONTH})\b`, "i");
// The parser is slow on a long prompt, so it only sees the text around these.
const HINT = new RegExp(
  String.raw`\b(?:${MONTH}|(?:19|20)\d\d|\d\d?/\d\d?/\d\d|yesterday|today|tomorrow|ago|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:last|this|next|past) (?:\w+ )?(?:night|hour|day|week|month|year)\w*)\b`,
  "gi",
);
const BARE_YEAR =
  /\b(?:in|during|of|since|before|after|until|till|prior to|from|summer|winter|spring|autumn|fall|early|late) ((?:19|20)\d\d)\b/gi;
const CJK_DATE = /((?:19|20)\d\d)年(?:(\d\d?)月(?:(\d\d?)[日号])?)?/g;

const LIMIT = /\b(before|prior to|earlier than|until|till|up to|since|after|later than) (?:the )?$/i;
/** "The week before 3 May" lies close to that date, and is no limit. */
const NEAR_A_DATE =
  /\b(?:\w*day|night|week|weekend|month|year|just|right|shortly|soon)s? (?:before|after) (?:the )?$/i;

/** The periods that a text names, such as "8 May 2023", "in June" or "last week", as seen from `now` in `zone`. */
export function periodsIn(text: string, now: Date, zone = "UTC"): Period[] {
  return datesIn(text, now, zone).flatMap(({ periods }) => periods);
}

export function datesIn(text: string, now: Date, zone = "UTC"): DateMention[] {
  const excerpt = aroundHints(withCountsAsDigits(text));
  if (excerpt === "") return [];
  const today = DateTime.fromJSDate(now, { zone });
  const read = (phrase: string, at: number, periods: Period[]): DateMention => ({
    phrase: (LIMIT.exec(excerpt.slice(0, at))?.[0] ?? "") + phrase,
    periods: asLimit(excerpt.slice(0, at), periods, today).filter(({ start, end }) => start < end),
  });
  const parsed = casual
    .parse(excerpt, { instant: now, timezone: today.offset })
    .slice(0, MAX_MENTIONS)
    .map((mention) => read(mention.text, mention.index, periodsOf(mention, excerpt, today)))
    .filter(({ periods }) => periods.length > 0);
  const written = [...excerpt.matchAll(CJK_DATE), ...(parsed.length > 0 ? [] : excerpt.matchAll(BARE_YEAR))]
    .slice(0, MAX_MENTIONS)
    .map(({ 0: phrase, 1: year = "", 2: month, 3: day, index }) => {
      const date = DateTime.fromObject(
        { year: Number(year), month: Number(month ?? 1), day: Number(day ?? 1) },
        { zone },
      );
      const unit = (day && "day") || (month && "month") || "year";
      return read(phrase, index + phrase.indexOf(year), [span(date, date, unit)]);
    })
    .filter(({ periods }) => periods.length > 0);
  return narrowed([...parsed, ...written]);
}

/** After a word such as "before" or "since", a date stands for all the time on one side of it. */
function asLimit(lead: string, periods: Period[], today: DateTime): Period[] {
  const word = NEAR_A_DATE.test(lead) ? undefined : LIMIT.exec(lead)?.[1]?.toLowerCase();
  // With no year, it is the last such date that has begun.
  const date = periods.find(({ start }) => start <= today.toMillis()) ?? periods[0];
  if (!word || !date) return periods;
  const tonight = today.endOf("day").toMillis() + 1;
  if (word === "since") return [{ start: date.start, end: tonight, isLimit: true }];
  if (word === "after" || word === "later than") return [{ start: date.end, end: tonight, isLimit: true }];
  return [{ start: LONG_AGO, end: /till?$|^up to$/.test(word) ? date.end : date.start, isLimit: true }];
}

/** "After March and before June" is the time between. Limits that leave none between them stay apart. */
function narrowed(mentions: DateMention[]): DateMention[] {
  const limits = mentions.flatMap(({ periods }) => periods.filter(({ isLimit }) => isLimit));
  const start = Math.max(...limits.map((limit) => limit.start));
  const end = Math.min(...limits.map((limit) => limit.end));
  if (start < end) for (const limit of limits) Object.assign(limit, { start, end });
  return mentions;
}

function aroundHints(text: string): string {
  let excerpt = "";
  let end = 0;
  for (const hint of text.matchAll(HINT)) {
    if (excerpt.length > MAX_MENTIONS * 4 * CONTEXT) break;
    const start = Math.max(end, hint.index - CONTEXT);
    const gap = start > end ? " ; " : "";
    end = hint.index + hint[0].length + CONTEXT;
    excerpt += gap + text.slice(start, end);
  }
  return excerpt;
}

type Unit = "day" | "week" | "month" | "year";

function periodsOf(mention: ParsedResult, excerpt: string, today: DateTime): Period[] {
  const lead = excerpt.slice(0, mention.index);
  const unit = unitOf(mention, lead);
  if (!unit) return [];
  const dateOf = (parts: ParsedResult["start"]): DateTime =>
    today.set({
      year: parts.get("year") ?? today.year,
      month: parts.get("month") ?? 1,
      day: parts.get("day") ?? 1,
    });
  const [first, last] = [dateOf(mention.start), dateOf(mention.end ?? mention.start)];

  if (/\bpast\b|\blast \d+ /i.test(mention.text)) return [span(first, today, "day")];
  // "In the last week" runs up to today, unlike "last week" and "the last week of June".
  const rest = excerpt.slice(mention.index + mention.text.length);
  if (
    /\b(?:in|over|during|for) the last \w+$/i.test(lead + mention.text) &&
    !/^ (?:of|in|before)\b/i.test(rest)
  )
    return [span(today.minus({ [unit]: 1 }), today, "day")];
  // The parser takes the nearest such weekday, which may be still to come.
  if (mention.start.isCertain("weekday") && first > today && /\bsince $/i.test(lead))
    return [span(first.minus({ weeks: 1 }), first.minus({ weeks: 1 }), "day")];
  if (mention.start.isCertain("year") || !NAMES_MONTH.test(mention.text)) return [span(first, last, unit)];
  return Array.from({ length: YEARS_BACK }, (_, back) => {
    const shift = { years: today.year - first.year - back };
    return span(first.plus(shift), last.plus(shift), unit);
  });
}

/** How exact a mention is. Times of day, durations and words that only look like dates give nothing. */
function unitOf({ text, start }: ParsedResult, lead: string): Unit | undefined {
  if (text === "march" && LIMIT.test(lead)) return "month";
  if (/^(?:now|may|mar|march|sat|sun|wed)$/.test(text) || /^(?:for|in|within|after) /i.test(text))
    return undefined;
  if (start.isCertain("weekday")) return "day";
  const named = /\b(week|month|year)s?\b/i.exec(text)?.[1]?.toLowerCase();
  if (named) return named as Unit;
  if (start.isCertain("day")) return "day";
  return start.isCertain("month") ? "month" : undefined;
}

function span(first: DateTime, last: DateTime, unit: Unit): Period {
  return { start: first.startOf(unit).toMillis(), end: last.endOf(unit).toMillis() + 1 };
}
