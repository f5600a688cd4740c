import { beforeAll, expect, test } from "vitest";
import { freshBank } from "@/lib/testing";

let owner;
let bank;
const day = (n) => `2026-01-0${n}T00:00:00Z`;
const found = async (search) =>
  (await owner.searchEntries({ bank, ...search })).entries.map(
    (entry) => entry.key + (entry.history_id ? "~" : ""),
  );

beforeAll(async () => {
  ({ owner, bank } = await freshBank());
  await owner.writeMemories({
    bank,
    memories: [
      { key: "city", value: "Oslo", memory_at: day(1) },
      { key: "city", value: "Lima", memory_at: day(6), tags: ["geo"], tier: "longterm" },
      {
        key: "odd",
        value: '100%_ C:\\temp "q" ÉCOLE ΟΔΟΣΤΑ',
        memory_at: day(2),
        tags: ["hidden"],
        metadata: { m: "secret" },
      },
      {
        key: "json",
        value: { zz: [1, 2], a: true },
        description: "About",
        summary: "Short",
        memory_at: day(3),
        status: "running",
      },
      {
        key: "child",
        value: 1,
        parent_key: "city",
        memory_type: "hierarchical",
        memory_at: day(4),
        tags: ["geo", "x"],
      },
      { key: "gone", value: "Oslo again", is_archived: true, memory_at: day(5) },
    ],
  });
});

test.each([
  [{}, ["city", "child", "json", "odd"]],
  [{ search: "LIM" }, ["city"]],
  [{ search: "%" }, ["odd"]],
  [{ search: "_" }, ["odd"]],
  [{ search: "\\" }, ["odd"]],
  [{ search: 'c:\\temp "q"' }, ["odd"]],
  [{ search: "école οδος" }, ["odd"]],
  [{ search: "l_ma" }, []],
  [{ search: 'json about short {"a": true, "zz": [1, 2]}' }, ["json"]],
  [{ search: "hidden" }, []],
  [{ search: "secret" }, []],
  [{ tags: ["x", "hidden"] }, ["child", "odd"]],
  [{ tags: ["geo"], tier: "longterm" }, ["city"]],
  [{ memory_type: "hierarchical" }, ["child"]],
  [{ status: "running" }, ["json"]],
  [{ scope: "archived" }, ["gone", "city~"]],
  [{ scope: "all", search: "oslo" }, ["gone", "city~"]],
  [{ scope: "all", limit: 2, offset: 4 }, ["odd", "city~"]],
  [{ after: day(2), before: "2026-01-03T09:00:00+09:00" }, ["json", "odd"]],
  [{ include_children: false }, ["city", "json", "odd"]],
  [{ limit: 1, offset: 1 }, ["child"]],
  [{ key: "gone" }, ["gone"]],
  [{ key: "child", include_children: false, scope: "archived" }, ["child"]],
  [{ history_key: "city" }, ["city~"]],
  [{ history_key: "city", search: "lima" }, []],
  [{ history_key: "unknown" }, []],
])("%j finds %j", async (search, keys) => {
  expect(await found(search)).toEqual(keys);
});

test.each([
  { after: day(2), before: day(1) },
  { key: "a", history_key: "a" },
  { key: "" },
  { limit: 0 },
  { limit: 201 },
  { offset: -1 },
  { scope: "some" },
])("%j is refused", async (search) => {
  await expect(found(search)).rejects.toMatchObject({ code: "invalid_input" });
});

test("a current entry and an old version are told apart by their ids", async () => {
  const [current] = (await owner.searchEntries({ bank, key: "city" })).entries;
  const [old] = (await owner.searchEntries({ bank, history_key: "city" })).entries;
  expect(current).toMatchObject({ memory_id: current.id, history_id: null, playbook_id: bank });
  expect(old).toMatchObject({
    memory_id: current.id,
    history_id: old.id,
    is_archived: true,
    value: "Oslo",
    tags: [],
  });
  expect(await found({ id: current.id })).toEqual(["city"]);
  expect(await found({ id: old.id })).toEqual([]);
});

test.each(["memory_at", "updated_at", "priority", "key"])(
  "pages by %s hold each memory once, in either order",
  async (sort) => {
    const keys = {};
    for (const order of ["asc", "desc"]) {
      keys[order] = [];
      let cursor;
      do {
        const page = await owner.listMemories({ bank, sort, order, scope: "all", limit: 2, cursor });
        keys[order].push(...page.memories.map((memory) => memory.key));
        cursor = page.next_cursor ?? undefined;
      } while (cursor);
    }
    expect(keys.asc.toSorted()).toEqual(["child", "city", "gone", "json", "odd"]);
    expect(keys.desc).toEqual(keys.asc.toReversed());
  },
);

test("a cursor of another sort, or none of ours, is refused", async () => {
  const { next_cursor } = await owner.listMemories({ bank, limit: 1, sort: "key" });
  for (const cursor of [next_cursor, "nonsense"])
    await expect(owner.listMemories({ bank, cursor })).rejects.toThrow(/cursor/);
});

test("counts, tags and excerpts", async () => {
  expect(await owner.countMemories({ bank })).toEqual({ total: 4, working: 0, contextual: 3, longterm: 1 });
  expect((await owner.listTags({ bank, limit: 2 })).tags).toEqual([
    { tag: "geo", count: 2 },
    { tag: "hidden", count: 1 },
  ]);
  await owner.putMemory({
    bank: "long",
    key: "log",
    value: `${"noise ".repeat(900)}Needle${" noise".repeat(900)}`,
  });
  const [{ excerpt }] = (await owner.previewMemories({ bank: "long", search: "needle" })).memories;
  expect(excerpt).toMatch(/^….{40}Needle.{194}$/);
});

test("a cursor's time may have any offset", async () => {
  const position = ["memory_at", "1990-01-01T00:00:00+23:00", crypto.randomUUID()];
  const cursor = Buffer.from(JSON.stringify(position)).toString("base64url");
  expect((await owner.listMemories({ bank, cursor })).memories).toEqual([]);
});
