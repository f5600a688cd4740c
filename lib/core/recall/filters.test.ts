import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { InputOf } from "@/lib/contract";
import type { TagFilter } from "@/lib/contract/task-tags";
import { asJob } from "@/lib/core/kernel/request/scope";
import { freshAccount } from "@/lib/testing";
import { bankWith, numbered } from "@/lib/testing/recall";
import { rankMemories } from "./rank";

const tagged = (...tags: string[]) => ({ value: "deploy notes", tags });
const MEMORIES = {
  plain: tagged(),
  free: tagged("ops"),
  main: tagged("scope:main", "source:run"),
  a: tagged("scope:branch", "branch:a"),
  b: tagged("scope:branch", "branch:b", "stream:ui"),
};

describe("the filter policy", () => {
  test.each<[string, [InputOf<"recall">, string][]]>([
    [
      "project-x",
      [
        [{}, "free main plain"],
        [{ tags: ["branch:a"] }, "a free main plain"],
        [{ tags: ["branch:a", "branch:b", "scope:branch"] }, "a b free main plain"],
        [{ tags: ["branch:b", "stream:ui"] }, "b"],
        [{ tags: ["source:run"] }, "main"],
        [{ tags: ["ops"] }, "free"],
        [{ tags: ["branch:a"], tool_tags: ["branch:b"] }, ""],
        [{ tags: ["branch:a"], tool_tags: ["scope:main"] }, "free main plain"],
      ],
    ],
    [
      "user-x",
      [
        [{ tags: ["branch:z", "source:chat"] }, "a b free main plain"],
        [{ tags: ["ops"] }, "free"],
        [{ tool_tags: ["source:run"] }, "main"],
      ],
    ],
    [
      "other",
      [
        [{}, "a b free main plain"],
        [{ tags: ["scope:branch"] }, "a b"],
        [{ tags: ["scope:branch", "stream:ui"] }, "b"],
      ],
    ],
  ])("in %s", async (name, cases) => {
    const { keys } = await bankWith(MEMORIES, { name });
    for (const [request, expected] of cases) {
      expect((await keys("deploy", request)).sort().join(" "), JSON.stringify(request)).toBe(expected);
    }
  });
});

test("tag expressions: any, all, strict, exact, and, or, not", async () => {
  const { cairn, bank } = await bankWith({
    none: tagged(),
    x: tagged("x"),
    xy: tagged("x", "y"),
    z: tagged("z"),
  });
  const cases: [TagFilter, string][] = [
    [{ tags: ["x"], match: "any" }, "none x xy"],
    [{ tags: ["x", "y"], match: "all" }, "none xy"],
    [{ tags: ["y", "z"] }, "xy z"],
    [{ tags: [], match: "all_strict" }, "x xy z"],
    [{ tags: ["x"], match: "exact" }, "x"],
    [{ tags: [], match: "exact" }, "none"],
    [{ or: [{ and: [{ tags: ["x"] }, { not: { tags: ["y"] } }] }, { tags: ["z"] }] }, "x z"],
  ];
  for (const [tags, expected] of cases) {
    const ranking = await asJob(cairn, "test", bank, (ctx) =>
      rankMemories(ctx, { banks: [{ bank: ctx.bank, tags }], query: "deploy", budget: "low", limit: 10 }),
    );
    expect(
      ranking?.ranked
        .map(({ key }) => key)
        .sort()
        .join(" "),
      JSON.stringify(tags),
    ).toBe(expected);
  }
});

const taskTags = fc.subarray(
  ["branch:main", "branch:a", "branch:b", "stream:ui", "source:run", "scope:main", "scope:branch"],
  { maxLength: 3 },
);

test.each(["project-x", "user-x", "other"])(
  "no tag that an agent passes widens its scope in %s",
  async (name) => {
    const tagSets = fc.sample(taskTags, { seed: 11, numRuns: 40 });
    const { keys } = await bankWith(
      numbered(40, (n) => ({ ...tagged(...tagSets[n]!), document_id: "run" })),
      { name },
    );
    await fc.assert(
      fc.asyncProperty(taskTags, taskTags, async (tags, tool_tags) => {
        const allowed = await keys("deploy", { tags, limit: 100 });
        expect(allowed).toEqual(
          expect.arrayContaining(await keys("deploy", { tags, tool_tags, limit: 100 })),
        );
      }),
      { seed: 12, numRuns: 25 },
    );
  },
);

test("no branch's memory reaches another branch, not even as a neighbour in one run", async () => {
  const { owner } = await freshAccount();
  const banks = ["project-x"];
  const branch = fc.constantFrom("main", "a", "b", "ab");
  const seen = new Set<string>();
  await fc.assert(
    fc.asyncProperty(
      branch,
      branch,
      fc.subarray(["branch:a", "branch:b", "scope:branch"], { maxLength: 1 }),
      async (writer, reader, tool_tags) => {
        await owner.remember({
          banks,
          run_id: "shared",
          tags: [`branch:${writer}`],
          content: `Lesson from [${writer}]`,
        });
        const { block } = await owner.recall({
          banks,
          query: "lesson from Lesson",
          tags: [`branch:${reader}`],
          tool_tags,
          max_tokens: 9000,
        });
        for (const [, source] of block.matchAll(/from \[(\w+)\]/g)) {
          expect(["main", reader]).toContain(source);
          seen.add(source!);
        }
      },
    ),
    { seed: 13, numRuns: 30 },
  );
  expect(seen.size).toBe(4);
});

test("expired, sensitive, other-tier and out-of-range memories stay out", async () => {
  const { keys, newKey, bank } = await bankWith({
    old: { value: "pin code", memory_at: "2020-01-01T00:00:00Z", tier: "longterm" },
    expired: { value: "pin code", expires_at: "2020-01-01T00:00:00Z" },
    sensitive: { value: "pin code", is_sensitive: true },
  });
  expect(await keys("pin", { now: "2019-01-01T00:00:00Z" })).toEqual(["old"]);
  expect((await keys("pin", { include_sensitive: true })).sort()).toEqual(["old", "sensitive"]);
  expect(await keys("pin", { tier: "working" })).toEqual([]);
  expect(await keys("pin", { after: "2020-01-01T09:00:01+09:00" })).toEqual([]);
  expect(await keys("pin", { before: "2020-01-01T09:00:00+09:00" })).toEqual(["old"]);
  const { agent } = await newKey();
  await expect(agent.recall({ banks: [bank], query: "pin", include_sensitive: true })).rejects.toMatchObject({
    code: "forbidden",
  });
});

test("a bank that does not exist yet costs nothing, but one out of reach is refused", async () => {
  const { owner, bank, newKey } = await bankWith({ a: "deploy notes" });
  expect(await owner.recall({ banks: ["user-new", bank], query: "deploy" })).toMatchObject({
    results: [{ key: "a" }],
    missing_banks: ["user-new"],
  });

  await owner.putMemory({ bank: "user-ana", key: "hers", value: "deploy on Fridays" });
  const { agent } = await newKey({ banks: [bank] });
  const stranger = (await freshAccount()).owner;
  await expect(agent.recall({ banks: [bank, "user-ana"], query: "deploy" })).rejects.toMatchObject({
    code: "not_found",
  });
  await expect(stranger.recall({ banks: [bank], query: "deploy" })).rejects.toMatchObject({
    code: "not_found",
  });
  expect((await stranger.recall({ query: "deploy" })).results).toEqual([]);
  expect((await owner.recall({ query: "deploy" })).results).toMatchObject([{ key: "a" }]);
});

test("a bad request names its field", async () => {
  const { recall, owner, bank } = await bankWith({});
  await expect(owner.recall({ banks: [bank] })).rejects.toThrow(/query is required/);
  await expect(recall("x", { tool_tags: ["run:7"] })).rejects.toThrow(/"run:7" is not allowed/);
  await expect(recall("x", { fence: "a>b" })).rejects.toThrow(/fence/);
  await expect(recall("x", { max_tokens: 0 })).rejects.toThrow(/max_tokens/);
  await expect(recall("x", { time_zone: "Mars/Base" })).rejects.toThrow(/time_zone/);
  for (const now of ["0001-01-01T00:00:00Z", "9999-12-31T23:00:00Z"]) {
    expect(
      (
        await recall("900000 years ago, tomorrow, in June, 0000-00-00", {
          now,
          max_tokens: Number.MAX_SAFE_INTEGER,
        })
      ).results,
    ).toEqual([]);
  }
});
