import { expect, test } from "vitest";
import { drainJobs } from "@/lib/testing/drain-jobs";
import { bankWith, numbered } from "@/lib/testing/recall";

const PROJECT = {
  migrations: "Run the migrations with pnpm db:migrate before starting the API.",
  review: "A pull request looks good to merge once it has two approvals.",
  go: "The Go services are built ahead of time.",
  tests: "It is best to run the tests in UTC.",
  deploys: "Deploys go out on weekdays before 16:00.",
};

const rowsOf = (block) => block.split("\n").filter((line) => line.startsWith("- ["));

test.each([
  "thanks, that looks good, go ahead",
  "ok",
  "What's the best way to train for a marathon in the rain?",
  "What is the weather like in Lisbon today?",
])("%j recalls nothing, but for the primers that are asked for", async (query) => {
  const { owner, bank, recall } = await bankWith(PROJECT);
  await owner.putPrimer({ bank, key: "rules", content: "Be brief." });
  expect((await recall(query)).block).toBe("");
  const { block } = await recall(query, { primers: ["rules"] });
  expect([block.includes("Be brief."), rowsOf(block)]).toEqual([true, []]);
});

test("what is left out still ranks, is explained in the trace, and counts as no use", async () => {
  const { owner, bank, recall, idOf } = await bankWith(PROJECT);
  const { results, trace_id } = await recall("thanks, that looks good, go ahead");
  expect(results.length).toBeGreaterThan(1);
  const { entries } = await owner.getTrace({ id: trace_id });
  expect(new Set([...results, ...entries].map(({ outcome }) => outcome))).toEqual(new Set(["unrelated"]));
  expect(await owner.getMemory({ bank, id: idOf("review") })).toMatchObject({ access_count: 0 });
});

test.each(["how do i run migartions", "Thanks, that looks good. Now apply the migrations, please."])(
  "%j recalls the one memory that answers it",
  async (query) => {
    const { recall } = await bankWith(PROJECT);
    expect(rowsOf((await recall(query)).block)).toEqual([expect.stringContaining(PROJECT.migrations)]);
  },
);

test("a question about a time gets what was saved then", async () => {
  const { recall } = await bankWith({ a: { value: "Sold the boat", memory_at: "2026-03-02T10:00:00Z" } });
  const { block } = await recall("What happened in the last six weeks?", { now: "2026-03-20T00:00:00Z" });
  expect(rowsOf(block)).toEqual(["- [notes] Sold the boat (2026-03-02)"]);
});

test("what was saved 25 times is said once, and leaves room for the rest", async () => {
  const { recall } = await bankWith({
    once: "Friday deploys need the approval of whoever is on call that week.",
    ...numbered(25, (n) =>
      n % 2 ? "Deploys use the Release workflow." : "deploys use the release workflow",
    ),
  });
  const { block, results } = await recall("deploys");
  expect(rowsOf(block)).toEqual([
    expect.stringMatching(/release workflow/i),
    expect.stringContaining("Friday"),
  ]);
  expect(results.map(({ outcome }) => outcome)).toEqual(["kept", "kept", ...Array(18).fill("repeated")]);
});

test("texts that differ in a sign or a symbol are each said", async () => {
  const texts = [
    "Threshold is -18 degrees",
    "Threshold is 18 degrees",
    "Threshold > 10 GB",
    "Threshold < 10 GB",
  ];
  const { recall } = await bankWith(numbered(4, (n) => texts[n]));
  expect(rowsOf((await recall("threshold")).block)).toHaveLength(4);
});

test("rows have their dates in the caller's zone, and an outdated one keeps its mark when it is cut short", async () => {
  const { cairn, recall } = await bankWith({
    old: { value: "The project uses npm as its package manager", memory_at: "2025-01-05T23:00:00Z" },
    new: { value: "Switched to pnpm workspaces", memory_at: "2026-03-02T10:00:00Z" },
  });
  await drainJobs(cairn);
  const { block } = await recall("which package manager?", { time_zone: "Asia/Tokyo" });
  expect(rowsOf(block)).toEqual([
    "- [notes] Switched to pnpm workspaces (2026-03-02)",
    "- [notes] The project uses npm as its package manager (2025-01-06, possibly outdated)",
  ]);
  for (let max_tokens = 150; max_tokens < block.length; max_tokens += 7) {
    const cut = (await recall("which package manager?", { max_tokens })).block;
    expect(cut.length).toBeLessThanOrEqual(max_tokens);
    expect(cut.includes("] The"), cut).toBe(cut.includes("possibly outdated"));
  }
});
