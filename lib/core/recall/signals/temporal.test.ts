import { expect, test } from "vitest";
import type { MemoryWrite } from "@/lib/contract/schemas/memory";
import { mentionedPeriods } from "@/lib/core/kernel/text/mentioned-dates";
import { freshBank } from "@/lib/testing";

async function recallFrom(memories: MemoryWrite[]) {
  const { owner, bank } = await freshBank();
  await owner.writeMemories({ bank, memories });
  return async (query: string, more = {}) =>
    (await owner.recall({ banks: [bank], query, ...more })).results.map(({ key }) => key);
}

test.each([
  ["last Friday", "2026-03-06"],
  ["Yesterday", "2026-03-10"],
  ["last night", "2026-03-10"],
  ["tomorrow", "2026-03-12"],
  ["three days ago", "2026-03-08"],
  ["last weekend", "2026-03-07"],
  ["two weeks ago", "2026-02-23"],
  ["next month", "2026-04-01"],
  ["last year", "2025-01-01"],
])("%j, written on Wednesday 11 March 2026, starts on %s", (phrase, day) => {
  const periods = mentionedPeriods(`It happened ${phrase}.`, Date.parse("2026-03-11T23:30:00Z"));
  expect(periods.map(({ start }) => new Date(start).toISOString().slice(0, 10))).toEqual([day]);
});

test("a memory is found by the date that it speaks of", async () => {
  const keys = await recallFrom([
    { key: "a", value: "Went hiking last Friday", memory_at: "2026-03-11T10:00:00Z" },
    { key: "b", value: "Went hiking", memory_at: "2026-03-10T10:00:00Z" },
    { key: "c", value: "Sold the boat three months ago", memory_at: "2026-03-11T10:00:00Z" },
  ]);
  expect((await keys("hiking on 6 March 2026"))[0]).toBe("a");
  expect((await keys("hiking on 6 March 2026", { signals: { mentioned_date: false } }))[0]).toBe("b");
  expect(await keys("what happened in December 2025")).toEqual(["c"]);
});

test("a query's dates count from the caller's clock and zone", async () => {
  const keys = await recallFrom([
    { key: "a", value: "ate ramen", memory_at: "2026-03-10T12:00:00Z" },
    { key: "b", value: "ate pizza", memory_at: "2026-03-11T12:00:00Z" },
  ]);
  const now = "2026-03-11T20:00:00Z";
  expect((await keys("what I ate yesterday", { now }))[0]).toBe("a");
  expect((await keys("what I ate yesterday", { now, time_zone: "Asia/Tokyo" }))[0]).toBe("b");
});

test.each([
  ["Where does Ana live?", "Ana lives in Oslo", "Ana now lives in central Lima"],
  ["deploy day", "The deploy day is Tuesday", "We moved the deploy day to Thursday after the outage"],
  ["what she likes", "likes tea", "likes coffee"],
])("the newer statement answers %j first, and the older stays", async (query, older, newer) => {
  const keys = await recallFrom([
    { key: "n1", value: newer, memory_at: "2026-02-01T00:00:00Z" },
    { key: "o1", value: older, memory_at: "2025-02-01T00:00:00Z" },
  ]);
  expect(await keys(query)).toEqual(["n1", "o1"]);
});

test("being newer does not beat a better match, a higher priority or a named date", async () => {
  const keys = await recallFrom([
    { key: "a", value: "Ana lives in Oslo", memory_at: "2025-02-01T00:00:00Z" },
    { key: "b", value: "Ana lives in Lima", memory_at: "2026-02-01T00:00:00Z" },
    { key: "c", value: "The port is 80", memory_at: "2025-06-01T00:00:00Z", priority: 90 },
    { key: "d", value: "The port is 81", memory_at: "2026-06-01T00:00:00Z" },
  ]);
  expect((await keys("Ana lives Oslo"))[0]).toBe("a");
  expect((await keys("Where did Ana live in 2025?"))[0]).toBe("a");
  expect(await keys("port")).toEqual(["c", "d"]);
});
