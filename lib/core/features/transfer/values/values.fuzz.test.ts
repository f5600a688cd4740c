import fc from "fast-check";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { textOf } from "@/lib/testing/fuzz";
import { FileProblem } from "../problems";
import { Reading } from "../reading";
import { readBoolean, readInteger, readTags } from "./scalars";
import { readTime } from "./times";

test("a time reads back as the same instant, however it is written", () => {
  const formats = ["yyyy-MM-dd'T'HH:mm:ssZZ", "dd.MM.yyyy HH:mm:ss ZZZ", "MMM d, yyyy, h:mm:ss a 'GMT'ZZ"];
  fc.assert(
    fc.property(
      fc.nat(2e9),
      fc.integer({ min: -48, max: 56 }),
      fc.constantFrom(...formats),
      (seconds, quarters, format) => {
        const time = DateTime.fromSeconds(seconds, { locale: "en-US" }).toUTC(quarters * 15);
        expect(readTime(time.toFormat(format), "at", new Reading({}))).toBe(time.toJSDate().toISOString());
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test("any cell is read, or refused by its field's name", () => {
  const readers = [
    readBoolean,
    readInteger,
    readTags,
    (cell, field) => readTime(cell, field, new Reading({})),
  ];
  const text = textOf(
    "2024",
    "02",
    "31",
    "9",
    "-",
    "/",
    ".",
    ",",
    ":",
    " ",
    "T",
    "Z",
    "PM",
    "+",
    "e",
    "[",
    "]",
    '"',
    "'",
  );
  fc.assert(
    fc.property(fc.oneof(text, fc.jsonValue()), fc.constantFrom(...readers), (cell, read) => {
      try {
        read(cell, "column");
      } catch (error) {
        expect(error).toBeInstanceOf(FileProblem);
        expect(String(error)).toContain("column");
      }
    }),
    { seed: 1, numRuns: 2_000 },
  );
});
