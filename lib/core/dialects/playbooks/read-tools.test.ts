import { describe, expect, test } from "vitest";
import { freshBank } from "@/lib/testing";

const keysOf = (items) => items.map((item) => item.key);

async function bankWith(memories) {
  const fixture = await freshBank();
  await fixture.owner.writeMemories({
    bank: fixture.bank,
    memories: memories.map((memory) => ({ value: memory.key, ...memory })),
  });
  return fixture;
}

describe("read_memory", () => {
  test("gives the whole record, archived or not, and the reads before this one", async () => {
    const { owner, bank } = await bankWith([
      { key: "a", value: [1], status: "blocked", metadata: { x: 1 }, is_archived: true },
    ]);
    const first = await owner.readMemory({ bank, key: "a" });
    expect(first).toMatchObject({
      value: [1],
      memory_type: "flat",
      status: "blocked",
      metadata: { x: 1 },
      access_count: 0,
    });
    expect((await owner.readMemory({ bank, key: "a" })).access_count).toBe(1);
    expect(await owner.getMemoryByKey({ bank, key: "a" })).toMatchObject({
      version: 1,
      last_accessed_at: expect.any(String),
    });
    await expect(owner.readMemory({ bank, key: "b" })).rejects.toThrow(/^Memory not found/);
  });

  test("loses no count to other readers or to writers", async () => {
    const { owner, bank } = await bankWith([{ key: "a" }]);
    const times = (work) => Array.from({ length: 12 }, work);
    const reads = times(() => owner.readMemory({ bank, key: "a" }));
    await Promise.all([...reads, ...times((_, value) => owner.writeMemory({ bank, key: "a", value }))]);
    expect(new Set((await Promise.all(reads)).map((read) => read.access_count)).size).toBe(12);
    expect((await owner.getMemoryByKey({ bank, key: "a" })).access_count).toBe(12);
  });
});

test("search leaves out children unless asked, and history lists what was replaced", async () => {
  const { owner, bank } = await bankWith([{ key: "root" }, { key: "child", parent_key: "root" }]);
  expect(keysOf((await owner.searchMemory({ bank })).entries)).toEqual(["root"]);
  expect((await owner.searchMemory({ bank, include_children: true })).entries).toHaveLength(2);

  for (const value of ["second", "third"]) await owner.writeMemory({ bank, key: "child", value });
  const values = async (more) =>
    (await owner.getMemoryHistory({ bank, key: "child", ...more })).entries.map((old) => old.value);
  expect(await values({})).toEqual(["second", "child"]);
  expect(await values({ search: "SECOND" })).toEqual(["second"]);
  expect(await values({ limit: 1, offset: 1 })).toEqual(["child"]);
  expect(await values({ key: "unknown" })).toEqual([]);
});

describe("get_memory_context", () => {
  test("gives working memories whole and others in short, by priority", async () => {
    const { owner, bank } = await bankWith([
      { key: "now", tier: "working", summary: "unused" },
      { key: "low", priority: 10, parent_key: "high" },
      { key: "high", priority: 90, summary: "In short" },
      { key: "old", tier: "longterm" },
      { key: "gone", is_archived: true },
    ]);
    const common = { memory_at: expect.any(String), tags: [] };
    expect(await owner.getMemoryContext({ bank })).toEqual({
      total_items: 3,
      tiers: {
        working: [{ ...common, key: "now", priority: 50, value: "now" }],
        contextual: [
          { ...common, key: "high", priority: 90, summary: "In short" },
          { ...common, key: "low", priority: 10, summary: "low", parent_key: "high" },
        ],
      },
    });
    const narrow = await owner.getMemoryContext({
      bank,
      include_tiers: ["contextual", "longterm"],
      max_items: 1,
      expand_keys: ["old"],
    });
    expect(narrow).toMatchObject({
      total_items: 2,
      tiers: { contextual: [{ key: "high" }], longterm: [{ value: "old" }] },
    });
    await expect(owner.getMemoryContext({ bank, max_items: 1e6 })).rejects.toThrow(/max_items/);
  });

  test("filters before it cuts, and resolves recordings", async () => {
    const episode = { location: "kitchen", task: "pour", outcome: "ok" };
    const recording = {
      provider: "youtube",
      ref: "https://youtu.be/abcdefghijk",
      segments: [{ start: 134.9 }],
    };
    const { owner, bank } = await bankWith([
      { key: "loud", priority: 100, metadata: { episode: { location: "kitchen sink" } } },
      { key: "wanted", tags: ["a"], memory_at: "2020-01-01T00:00:00Z", metadata: { episode, recording } },
    ]);
    const filters = [
      { location: "kitchen" },
      { task: "pour" },
      { tags_filter: ["a", "b"] },
      { before: "2020-01-01T00:00:00Z" },
    ];
    for (const filter of filters) {
      const { tiers } = await owner.getMemoryContext({ bank, max_items: 1, ...filter });
      const segments = [{ timestamp: "2:14", url: "https://www.youtube.com/watch?v=abcdefghijk&t=134s" }];
      expect(tiers.contextual).toMatchObject([
        { key: "wanted", episode, recording: [{ ref: "abcdefghijk", segments }] },
      ]);
    }
    const read = await owner.readMemory({ bank, key: "wanted" });
    expect(read.metadata.recording).toEqual(recording);
    expect(read.recording).toMatchObject([{ url: "https://www.youtube.com/watch?v=abcdefghijk" }]);
    const bad = {
      bank,
      key: "bad",
      value: 1,
      metadata: { recording: { provider: "url", ref: "http://plain" } },
    };
    await expect(owner.writeMemory(bad)).rejects.toThrow(/^Invalid metadata\.recording/);
  });
});

describe("get_memory_tree", () => {
  const family = [
    { key: "a" },
    { key: "b", parent_key: "a", priority: 10 },
    { key: "c", parent_key: "a", priority: 90, summary: "See" },
    { key: "d", parent_key: "c" },
    { key: "e", parent_key: "d" },
    { key: "hidden", parent_key: "a", is_archived: true },
  ];

  test("nests to a depth, by priority, and counts the top level", async () => {
    const { owner, bank } = await bankWith(family);
    const whole = await owner.getMemoryTree({ bank });
    expect(whole).toMatchObject({
      root: null,
      total_nodes: 1,
      tree: [{ key: "a", summary: "a", children: [{ summary: "See" }, { key: "b" }] }],
    });
    expect(whole.tree[0].children[0].children[0]).not.toHaveProperty("children");

    const part = await owner.getMemoryTree({ bank, root_key: "a", max_depth: 1, include_values: true });
    expect(part).toMatchObject({ root: "a", total_nodes: 2, tree: [{ value: "c" }, { value: "b" }] });
    await expect(owner.getMemoryTree({ bank, max_depth: 1e6 })).rejects.toThrow(/max_depth/);
  });

  test("the children of a deleted parent become roots", async () => {
    const { owner, bank } = await bankWith(family);
    expect(await owner.eraseMemory({ bank, key: "a" })).toEqual({ success: true });
    expect(await owner.eraseMemory({ bank, key: "a" })).toEqual({ success: true });
    expect(keysOf((await owner.getMemoryTree({ bank })).tree)).toEqual(["c", "b"]);
    expect(keysOf((await owner.searchMemory({ bank })).entries).sort()).toEqual(["b", "c"]);
  });
});

test("no reading tool shows a sensitive memory to a key that may not see it", async () => {
  const { bank, newKey } = await bankWith([{ key: "secret", is_sensitive: true }]);
  const { agent } = await newKey();
  expect((await agent.getMemoryContext({ bank })).total_items).toBe(0);
  expect((await agent.getMemoryTree({ bank })).tree).toEqual([]);
  await expect(agent.readMemory({ bank, key: "secret" })).rejects.toMatchObject({ code: "not_found" });
});
