import { casual, type ParsedResult } from "chrono-node/en";
import { DateTime } from "luxon";

/** A stretch of time in milliseconds, without its end. */
export interface Period {
  start: number;
  end: number;
}

const MAX_MENTIONS = 4;
/** "In June" names the June of each of this many years. */
const YEARS_BACK = 12;
const CONTEXT = 32;

const MONTH =
  "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";
const NAMES_MONTH = new RegExp(String.raw`\b(?:${MONTH})\b`, "i");
// The parser is slow on a long prompt, so it only sees the text around these.
const HINT = new RegExp(
  String.raw`\b(?:${MONTH}|(?:19|20)\d\d|\d\d?/\d\d?/\d\d|yesterday|today|tomorrow|ago|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:last|this|next|past) (?:\w+ )?(?:night|day|week|month|year)\w*)\b`,
  "gi",
);
const BARE_YEAR =
  /\b(?:in|during|of|since|from|summer|winter|spring|autumn|fall|early|late) ((?:19|20)\d\d)\b/gi;
const CJK_DATE = /((?:19|20)\d\d)年(?:(\d\d?)月(?:(\d\d?)[日号])?)?/g;

/** The periods that a text names, such as "8 May 2023", "in June" or "last week", as seen from `now` in `zone`. */
export function periodsIn(text: string, now: Date, zone = "UTC"): Period[] {
  const excerpt = aroundHints(text);
  if (excerpt === "") return [];
  const today = DateTime.fromJSDate(now, { zone });
  const parsed = casual
    .parse(excerpt, { instant: now, timezone: today.offset })
    .slice(0, MAX_MENTIONS)
    .flatMap((mention) => periodsOf(mention, today));
  const written = [
    ...excerpt.matchAll(CJK_DATE),
    ...(parsed.length > 0 ? [] : excerpt.matchAll(BARE_YEAR)),
  ].map(([, year, month, day]) => {
    const date = DateTime.fromObject(
      { year: Number(year), month: Number(month ?? 1), day: Number(day ?? 1) },
      { zone },
    );
    return span(date, date, (day && "day") || (month && "month") || "year");
  });
  return [...parsed, ...written.slice(0, MAX_MENTIONS)].filter((period) => period.start < period.end);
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

function periodsOf(mention: ParsedResult, today: DateTime): Period[] {
  const unit = unitOf(mention);
  if (!unit) return [];
  const dateOf = (parts: ParsedResult["start"]): DateTime =>
    today.set({
      year: parts.get("year") ?? today.year,
      month: parts.get("month") ?? 1,
      day: parts.get("day") ?? 1,
    });
  const [first, last] = [dateOf(mention.start), dateOf(mention.end ?? mention.start)];

  if (/\bpast\b|\blast (?:\d+|few|two|three) /i.test(mention.text)) return [span(first, today, "day")];
  if (mention.start.isCertain("year") || !NAMES_MONTH.test(mention.text)) return [span(first, last, unit)];
  return Array.from({ length: YEARS_BACK }, (_, back) => {
    const shift = { years: today.year - first.year - back };
    return span(first.plus(shift), last.plus(shift), unit);
  });
}

/** How exact a mention is. Times of day, durations and words that only look like dates give nothing. */
function unitOf({ text, start }: ParsedResult): Unit | undefined {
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
