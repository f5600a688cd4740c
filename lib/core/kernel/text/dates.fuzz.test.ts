import fc from "fast-check";
import { expect, test } from "vitest";
import { textOf } from "@/lib/testing/fuzz";
import { periodsIn } from "./dates";
import { mentionedPeriods } from "./mentioned-dates";

test("any text names a few real periods, or none", () => {
  const now = new Date("2026-03-01T00:00:00Z");
  const words = "last next past 999 31 0 two days years ago in February friday weekend 2023 to".split(" ");
  const text = textOf(...words.map((word) => `${word} `), "2023年", "13月", "99日", "2/30/99", "-");
  fc.assert(
    fc.property(text, fc.constantFrom("UTC", "Pacific/Apia"), (sample, zone) => {
      const periods = [...periodsIn(sample, now, zone), ...mentionedPeriods(sample, now.getTime())];
      expect(periods.length).toBeLessThanOrEqual(60);
      for (const { start, end } of periods)
        expect(new Date(end).getTime()).toBeGreaterThan(new Date(start).getTime());
    }),
    { seed: 1, numRuns: 500 },
  );
});

const DAY = 86_400_000;
const NOW = new Date("2026-03-18T12:00:00Z");
const TODAY = Date.UTC(2026, 2, 18);
const filler = fc.array(fc.constantFrom("the deploy", "broke", "🙂", "why", "会议", "x".repeat(50)), {
  maxLength: 4,
});
const amid = (phrase: string, [lead, rest]: string[][]) => [...lead, phrase, ...rest].join(" ");

test("a written day is read exactly, alone or as a limit, whatever surrounds it", () => {
  const spellings = [
    (day: Date) => day.toISOString().slice(0, 10),
    (day: Date) => day.toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" }),
    (day: Date) => day.toLocaleDateString("en-US", { dateStyle: "medium", timeZone: "UTC" }),
  ];
  fc.assert(
    fc.property(
      fc.integer({ min: 2, max: 9000 }),
      fc.constantFrom(...spellings),
      fc.tuple(filler, filler),
      (back, spell, around) => {
        const day = TODAY - back * DAY;
        const read = (word: string) => periodsIn(amid(`${word} ${spell(new Date(day))}`, around), NOW);
        expect(read("on")).toEqual([{ start: day, end: day + DAY }]);
        expect(read("before")).toMatchObject([{ end: day, isLimit: true }]);
        expect(read("since")).toEqual([{ start: day, end: TODAY + DAY, isLimit: true }]);
        expect(read("after")).toEqual([{ start: day + DAY, end: TODAY + DAY, isLimit: true }]);
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});

test("a count of days is read in digits and in words, in a query and in a memory", () => {
  const count = fc.oneof(
    fc.integer({ min: 2, max: 999 }).map((days) => [String(days), days] as const),
    fc.constantFrom(...Object.entries({ six: 6, Eleven: 11, nineteen: 19, sixty: 60, "seventy-two": 72 })),
  );
  fc.assert(
    fc.property(count, fc.tuple(filler, filler), ([written, days], around) => {
      const start = TODAY - days * DAY;
      expect(periodsIn(amid(`in the last ${written} days`, around), NOW)).toEqual([
        { start, end: TODAY + DAY },
      ]);
      expect(mentionedPeriods(amid(`${written} days ago`, around), NOW.getTime())).toEqual([
        { start, end: start + DAY },
      ]);
    }),
    { seed: 1, numRuns: 100 },
  );
});
