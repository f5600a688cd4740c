import { DateTime } from "luxon";
import { normalize } from "@/lib/core/kernel/text/normalize";
import { fieldProblem, quote } from "../problems";
import type { Reading } from "../reading";

const EXAMPLE = "2024-03-15T10:30:00Z";
const CANONICAL = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{3})?Z$/;
const CLOCK =
  /(?:T|,? )(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?([AP]M)? ?(Z|UTC|GMT|(?:UTC|GMT)?[+-]\d\d(?::?\d\d)?)?$/i;
const NAMED_MONTH_FORMATS = [
  "d MMM yyyy",
  "d MMMM yyyy",
  "MMM d yyyy",
  "MMMM d yyyy",
  "d-MMM-yyyy",
  "EEE d MMM yyyy",
  "EEEE MMMM d yyyy",
  "EEEE d MMMM yyyy",
];

interface Day {
  year: number;
  month: number;
  day: number;
}

/**
 * A time as people and spreadsheets write it, as an ISO instant. What could mean two instants is refused.
 * `knownZone` is for products that are known to leave their zone out.
 */
export function readTime(value: unknown, field: string, reading: Reading, knownZone?: string): string {
  const refuse = (why: string): Error => fieldProblem(field, `${quote(value)} ${why}`);
  if (typeof value !== "string" && typeof value !== "number")
    throw refuse(`is not a time. Write it as ${EXAMPLE}.`);
  const text = normalize(String(value), "NFKC").trim().replace(/\s+/g, " ");
  if (CANONICAL.test(text) && new Date(text).toJSON()?.startsWith(text.slice(0, 19)))
    return new Date(text).toJSON();
  if (/^\d+(\.\d+)?$/.test(text)) return fromEpoch(Number(text), refuse);

  const clock = CLOCK.exec(text);
  const day = readDay(clock ? text.slice(0, clock.index) : text, reading, refuse);
  const statedZone = offsetZone(clock?.[6]) ?? reading.options.time_zone ?? knownZone;
  const zone = statedZone ?? reading.options.default_time_zone;
  if (!zone && clock) {
    throw refuse("has no time zone. Add Z or an offset such as +01:00, or set the time zone option.");
  }
  const wanted = { ...day, ...(clock && readClock(clock)) };
  const time = DateTime.fromObject(wanted, { zone: zone ?? "utc" });
  if (!time.isValid) throw refuse(`is not a real date and time. Write it as ${EXAMPLE}.`);
  if (clock && (time.hour !== wanted.hour || time.getPossibleOffsets().length > 1)) {
    throw refuse(`falls in a change of the clocks in ${zone}. Add its offset, such as +01:00.`);
  }
  if (!zone) reading.warn("A date with no time was read as midnight UTC. The time zone option changes that.");
  else if (!statedZone) reading.warn(`A time that names no zone was read as ${zone} time.`);
  return time.toJSDate().toISOString();
}

/** Seconds or milliseconds since 1970, within the years (1973 to 2286) in which the two cannot be confused. */
function fromEpoch(count: number, refuse: (why: string) => Error): string {
  if (count >= 1e8 && count < 1e10) return new Date(Math.round(count * 1000)).toISOString();
  if (count >= 1e11 && count < 1e13) return new Date(count).toISOString();
  throw refuse(
    `is a bare number, perhaps a spreadsheet's serial date. Format it as a date, such as ${EXAMPLE}.`,
  );
}

function readDay(text: string, reading: Reading, refuse: (why: string) => Error): Day {
  const yearFirst = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text);
  if (yearFirst)
    return { year: Number(yearFirst[1]), month: Number(yearFirst[2]), day: Number(yearFirst[3]) };

  const yearLast = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/.exec(text);
  if (yearLast) {
    const [first, second, digits = ""] = [Number(yearLast[1]), Number(yearLast[3]), yearLast[4]];
    if (digits.length === 2 && yearLast[2] === "-" && first > 12 && !reading.options.date_order)
      throw refuse(
        "could be day first or year first. Set the date order option to dmy, or write the year in full.",
      );
    const order = reading.options.date_order ?? evidentOrder(first, second, yearLast[2]);
    if (!order) throw refuse("could be day first or month first. Set the date order option to dmy or mdy.");
    const year = fullYear(digits, reading);
    return order === "dmy" ? { year, month: second, day: first } : { year, month: first, day: second };
  }

  const named = text
    .replaceAll(",", "")
    .replace(/(?<=\d)(st|nd|rd|th)\b/, "")
    .replace(/(?<=^\d\d?[- ][a-z]{3,9}[- ])\d\d$/i, (digits) => String(fullYear(digits, reading)));
  for (const format of NAMED_MONTH_FORMATS) {
    const date = DateTime.fromFormat(named, format, { locale: "en-US", zone: "utc" });
    if (date.isValid) return { year: date.year, month: date.month, day: date.day };
  }
  throw refuse(`is not a date. Write it as ${EXAMPLE}.`);
}

function fullYear(digits: string, reading: Reading): number {
  if (digits.length > 2) return Number(digits);
  reading.warn("A year of two digits was read as one from 1969 to 2068.");
  return Number(digits) + (Number(digits) < 69 ? 2000 : 1900);
}

function evidentOrder(first: number, second: number, separator?: string): "dmy" | "mdy" | undefined {
  if (second > 12) return "mdy";
  return first > 12 || first === second || separator === "." ? "dmy" : undefined;
}

function readClock([, hours, minutes, seconds = "0", fraction = "0", half]: RegExpExecArray): {
  hour: number;
  minute: number;
  second: number;
  millisecond: number;
} {
  const hour =
    half && Number(hours) <= 12 ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const millisecond = Number(fraction.padEnd(3, "0").slice(0, 3));
  return { hour, minute: Number(minutes), second: Number(seconds), millisecond };
}

function offsetZone(suffix: string | undefined): string | undefined {
  if (!suffix) return undefined;
  const [, hours, minutes = "00"] = /([+-]\d\d):?(\d\d)?$/.exec(suffix) ?? [];
  if (!hours) return "utc";
  return Math.abs(Number(hours)) < 24 && Number(minutes) < 60 ? `UTC${hours}:${minutes}` : "invalid";
}
