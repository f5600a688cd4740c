import { describe, expect, test } from "vitest";
import { MAX_TAGS } from "@/lib/contract/schemas/memory";
import { freshBank } from "@/lib/testing";

const TEXT = "The deploy region is Oslo";

async function twins(first: object, second: object, name = "project-shop") {
  const fixture = await freshBank({ name });
  const { owner, bank } = fixture;
  const a = await owner.putMemory({ bank, key: "a", value: TEXT, ...first });
  const b = await owner.putMemory({ bank, key: "b", value: TEXT, ...second });
  const get = (key: string) => owner.getMemoryByKey({ bank, key });
  const merge = (client = owner) =>
    client.mergeDuplicates({ bank, keep: { id: a.id }, archive: { id: b.id, if_version: b.version } });
  const consolidate = (client = owner, more = {}) =>
    client.consolidateMemories({ bank, memory_keys: ["a", "b"], parent_key: "sum", summary: TEXT, ...more });
  const recalledOn = async (tags: string[]) =>
    (await owner.recall({ banks: [bank], query: "deploy region", tags })).results.map(({ key }) => key);
  return { ...fixture, a, b, get, merge, consolidate, recalledOn };
}

describe.each([
  ["merge", "a"],
  ["consolidate", "sum"],
] as const)("%s", (action, survivor) => {
  const feat = ["branch:feat", "scope:branch"];

  test.each([
    [[], ["branch:feat"], [[], ["branch:feat"]]],
    [["branch:feat"], [], [[], ["branch:other"]]],
    [feat, ["topic"], [[]]],
    [["branch:main", "scope:main"], feat, [[], ["branch:feat"]]],
    [[], ["branch:main"], [[]]],
    [feat, ["branch:fix", "scope:branch"], [["branch:feat"], ["branch:fix"]]],
    [["branch:feat"], ["stream:api"], [["stream:api"]]],
  ])("of %j and %j is recalled wherever either was", async (first, second, places) => {
    const fixture = await twins({ tags: first }, { tags: second });
    await fixture[action]();
    for (const tags of places) expect(await fixture.recalledOn(tags)).toEqual([survivor]);
  });

  test("does not put two branches' memories on main, and keeps a branch when tags overflow", async () => {
    const many = Array.from({ length: MAX_TAGS - 1 }, (_, index) => `t${index}`);
    const fixture = await twins({ tags: [...many, "branch:feat"] }, { tags: ["extra", "branch:fix"] });
    await fixture[action]();
    expect(await fixture.recalledOn([])).toEqual([]);
    expect(await fixture.recalledOn(["branch:fix"])).toEqual([survivor]);
  });

  test("keeps both tags outside a project bank, where a tag only narrows a recall", async () => {
    const fixture = await twins({}, { tags: ["branch:feat"] }, "notes");
    await fixture[action]();
    expect(await fixture.recalledOn(["branch:feat"])).toEqual([survivor]);
  });

  test.each([{ is_locked: true }, { is_sensitive: true }, { retention_policy: "permanent" }])(
    "keeps %j from either side, and no expiry",
    async (protection) => {
      const expiring = { ttl_ms: 3_600_000 };
      for (const fixture of [await twins(expiring, protection), await twins(protection, expiring)]) {
        await fixture[action]();
        expect(await fixture.get(survivor)).toMatchObject({ ...protection, expires_at: null });
      }
    },
  );
});

test("a summary's own branch tag does not take its sources off main", async () => {
  const { consolidate, owner, recalledOn } = await twins({}, {});
  await consolidate(owner, { parent_tags: ["branch:feat"] });
  expect(await recalledOn([])).toEqual(["sum"]);
});

test("a locked twin is merged away only by a person who has read it", async () => {
  const { owner, bank, a, b, merge, newKey, get } = await twins({}, { is_locked: true });
  const unseen = owner.mergeDuplicates({ bank, keep: { id: a.id }, archive: { id: b.id } });
  await expect(unseen).rejects.toMatchObject({ code: "locked" });
  for (const extra of [[], ["memory:review"]] as const) {
    const { agent } = await newKey({ permissions: ["memory:read", "memory:write", ...extra] });
    await expect(merge(agent)).rejects.toMatchObject({ code: "locked" });
  }
  expect(await get("b")).toEqual(b);
});

test("a consolidation leaves a locked source active, and never takes a locked key", async () => {
  const { owner, consolidate, newKey, get } = await twins({}, { is_locked: true });
  const { agent } = await newKey();
  expect(await consolidate(agent, { parent_key: "by-agent" })).toMatchObject({ held: [{ key: "b" }] });
  expect(await get("by-agent")).toMatchObject({ is_locked: false });
  await consolidate();
  expect(await get("b")).toMatchObject({ is_archived: false, is_locked: true, parent_key: "sum" });

  const { agent: reviewer } = await newKey({ permissions: ["memory:read", "memory:write", "memory:review"] });
  for (const client of [owner, agent, reviewer])
    await expect(consolidate(client, { summary: "Other" })).rejects.toMatchObject({ code: "locked" });
  expect(await get("sum")).toMatchObject({ summary: TEXT });
});
