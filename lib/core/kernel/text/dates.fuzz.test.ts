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
