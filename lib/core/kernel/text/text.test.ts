import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { periodsIn } from "./dates";
import { focusOn } from "./focus";
import { normalize } from "./normalize";
import { MAX_PASSAGES, splitPassages } from "./passages";
import { termsOf } from "./tokenize";

describe("terms", () => {
  test.each([
    ["She bought two cameras", "buy two camera"],
    ["Café Zoë, Straße", "cafe zoe strass"],
    ["getUserById", "get user id getuserbyid"],
    ["get_user_by_id", "get user id getuserbyid"],
    ["src\\lib/app.py", "src lib app py src/lib/app.py"],
    ["aGVsbG8gd29ybGQhIEhvdw", "agvsbg8gd29ybgqhiehvdw"],
    ["C++ and C#", "c++ c#"],
    ["ｆｕｌｌ width", "full width"],
    ["周五", "周 周五 五"],
    ["to be or not", "to be or not"],
    ["the IT desk", "it desk"],
  ])("%s", (text, terms) => {
    expect(termsOf(text).join(" ")).toBe(terms);
  });

  test("are short, whole and free of spaces, whatever the text", () => {
    const text = fc.oneof(
      fc.string({ unit: "binary", maxLength: 300 }),
      fc.string({ unit: "grapheme", maxLength: 300 }),
    );
    fc.assert(
      fc.property(text, (sample) =>
        termsOf(sample).every((term) => /^[^\s@][^ ]{0,63}$/.test(term) && term.isWellFormed()),
      ),
      { seed: 1, numRuns: 500 },
    );
  });
});

test("a long run of combining marks is normalised in pieces, and ordinary text as ever", () => {
  const marks = `a${"\u0301".repeat(250_000)}${"\u0316".repeat(250_000)}`;
  expect(
    normalize(marks, "NFKC")
      .split("\u034f")
      .every((run) => run.length <= 31),
  ).toBe(true);
  expect(termsOf(`${marks} tea`).at(-1)).toBe("tea");
  expect(normalize("Vie\u0302\u0323t", "NFC")).toBe("Việt");
});

test("passages lose nothing, split no character, and are bounded in number", () => {
  for (const text of [
    "word ".repeat(3000),
    "😀".repeat(5001),
    "x".repeat(3_000_000),
    `${"y".repeat(1500)} `.repeat(2000),
  ]) {
    const passages = splitPassages(text);
    expect(passages.join("") === text).toBe(true);
    expect(passages.length).toBeGreaterThan(1);
    expect(passages.length).toBeLessThanOrEqual(MAX_PASSAGES);
    expect(passages.every((passage) => passage.isWellFormed())).toBe(true);
  }
});

test("focus moves to the match only when the match would be cut off", () => {
  const text = `${"Filler sentence. ".repeat(40)}The kettle broke. More filler.`;
  const weights = new Map([["kettl", 1]]);
  expect(focusOn(text, weights, 1000)).toBe(text);
  expect(focusOn(text, weights, 100).slice(0, 98)).toMatch(/^….*The kettle broke/);
});

describe("dates in a query", () => {
  const now = new Date("2026-03-18T20:00:00Z");
  const first = (text: string, zone?: string) => {
    const [period] = periodsIn(text, now, zone);
    return (
      period &&
      [period.start, period.end]
        .map((time) => new Date(time).toISOString().replace("T00:00:00.000Z", ""))
        .join(" ")
    );
  };

  test.each([
    ["what happened on 8 May 2023?", "2023-05-08 2023-05-09"],
    ["the outage of 2025-11-03", "2025-11-03 2025-11-04"],
    ["plans in July, 2024", "2024-07-01 2024-08-01"],
    ["trips in 2022", "2022-01-01 2023-01-01"],
    ["what did we ship in February", "2026-02-01 2026-03-01"],
    ["what broke yesterday", "2026-03-17 2026-03-18"],
    ["decisions last week", "2026-03-09 2026-03-16"],
    ["spending last month", "2026-02-01 2026-03-01"],
    ["errors in the past 3 days", "2026-03-15 2026-03-19"],
    ["in the last six weeks", "2026-02-04 2026-03-19"],
    ["the past forty-five days", "2026-02-01 2026-03-19"],
    ["over the last couple of weeks", "2026-03-04 2026-03-19"],
    ["the past fortnight", "2026-03-04 2026-03-19"],
    ["in the last week", "2026-03-11 2026-03-19"],
    ["twenty days ago", "2026-02-26 2026-02-27"],
    ["before March 2026", "1000-01-01 2026-03-01"],
    ["until January 2026", "1000-01-01 2026-02-01"],
    ["before 2025", "1000-01-01 2025-01-01"],
    ["since September", "2025-09-01 2026-03-19"],
    ["since march", "2026-03-01 2026-03-19"],
    ["since Friday", "2026-03-13 2026-03-19"],
    ["after 3 February", "2026-02-04 2026-03-19"],
    ["after June 2025 and before 1 October 2025", "2025-07-01 2025-10-01"],
    ["the day before 3 February 2026", "2026-02-02 2026-02-03"],
    ["retry after two weeks", undefined],
    ["2024年3月的会议", "2024-03-01 2024-04-01"],
    ["you may now raise the limit to 2048", undefined],
    ["set the port to 2000", undefined],
  ])("%s", (text, period) => {
    expect(first(text)).toBe(period);
  });

  test("a day is the caller's day", () => {
    expect(first("yesterday", "Asia/Tokyo")).toBe("2026-03-17T15:00:00.000Z 2026-03-18T15:00:00.000Z");
  });
});
