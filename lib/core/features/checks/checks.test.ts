import { expect, test } from "vitest";
import { bankWith } from "@/lib/testing/recall";

test("checks report recall, hit rate and MRR, and leave no trace", async () => {
  const { owner, bank, idOf } = await bankWith({
    best: "green tea",
    second: "black tea",
    other: "coffee beans",
  });
  await owner.saveChecks({
    bank,
    checks: [
      { query: "green tea", expected: ["second", "other"] },
      { query: "coffee", expected: ["other"] },
      { query: "cocoa", expected: ["gone"] },
      { query: "coffee", expected: ["other"], tags: ["ops"] },
    ],
  });
  const run = await owner.runChecks({ bank });
  expect(run).toMatchObject({ k: 10, recall: 1.5 / 4, hit: 2 / 4, mrr: 1.5 / 4 });
  expect(run.results[0]?.expected).toEqual([
    { key: "second", id: idOf("second"), rank: 2, outcome: "unrelated" },
    { key: "other", id: idOf("other"), rank: null, outcome: null },
  ]);
  expect(run.results[2]?.expected).toEqual([{ key: "gone", id: null, rank: null, outcome: null }]);
  expect(await owner.runChecks({ bank, k: 1 })).toMatchObject({ recall: 1 / 4 });
  expect((await owner.listTraces({ bank_id: bank })).traces).toEqual([]);
});

test("a check says when a memory ranks but the model would not see it", async () => {
  const long = (times, topic) => `${"deploy ".repeat(times)}${`${topic} `.repeat(110)}`;
  const { owner, bank } = await bankWith({
    a: long(4, "alpha"),
    b: long(3, "bravo"),
    c: long(2, "delta"),
    d: long(1, "gamma"),
  });
  await owner.saveChecks({ bank, checks: [{ query: "deploy", expected: ["d"] }] });
  const expected = async (more) => (await owner.runChecks({ bank, ...more })).results[0].expected;
  expect(await expected({})).toMatchObject([{ rank: 4, outcome: "cut" }]);
  expect(await expected({ max_tokens: 4000 })).toMatchObject([{ rank: 4, outcome: "kept" }]);
});

test("saving a query again replaces its check, and checks page and delete", async () => {
  const { owner, bank } = await bankWith({});
  const save = (query: string, key: string) =>
    owner.saveChecks({ bank, checks: [{ query, expected: [key] }] });
  const [first] = (await save("tea", "a")).checks;
  await save("coffee", "b");
  expect((await save("tea", "c")).checks).toMatchObject([{ id: first!.id, expected: ["c"] }]);

  const page = await owner.listChecks({ bank, limit: 1 });
  expect(page).toMatchObject({ total: 2, checks: [{ query: "tea" }] });
  expect(await owner.listChecks({ bank, cursor: page.next_cursor! })).toMatchObject({
    checks: [{ query: "coffee" }],
    next_cursor: null,
  });
  await owner.deleteCheck({ bank, id: first!.id });
  await expect(owner.deleteCheck({ bank, id: first!.id })).rejects.toMatchObject({ code: "not_found" });
});
