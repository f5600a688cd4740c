import { describe, expect, test } from "vitest";
import { freshBank } from "@/lib/testing";

async function bankWith(memories) {
  const fixture = await freshBank();
  const { owner, bank } = fixture;
  await owner.writeMemories({ bank, memories: memories.map((memory) => ({ value: memory.key, ...memory })) });
  return { ...fixture, get: (key) => owner.getMemoryByKey({ bank, key }) };
}

describe("archive_memories", () => {
  const old = "2020-01-01T00:00:00Z";

  test("takes what matches every filter, and spares permanent memories", async () => {
    const match = { tier: "working", tags: ["x"], memory_at: old };
    const { owner, bank, get } = await bankWith([
      { key: "hit", ...match },
      { key: "recent", ...match, memory_at: undefined },
      { key: "other-tier", ...match, tier: "contextual" },
      { key: "untagged", ...match, tags: [] },
      { key: "kept", ...match, retention_policy: "permanent" },
      { key: "already", ...match, is_archived: true },
    ]);
    const archived = await owner.archiveMemories({
      bank,
      older_than_hours: 1,
      from_tier: "working",
      tags: ["x", "y"],
      generate_summaries: true,
    });
    expect(archived).toEqual({ archived_count: 1, archived_keys: ["hit"] });
    expect(await get("hit")).toMatchObject({ is_archived: true, tier: "longterm", version: 1 });
  });

  test("never reads an absent or empty filter as everything", async () => {
    const { owner, bank, get } = await bankWith([{ key: "a" }]);
    await expect(owner.archiveMemories({ bank })).rejects.toMatchObject({ code: "invalid_input" });
    for (const filter of [{ keys: [] }, { tags: [] }, { keys: [], from_tier: "contextual" }]) {
      expect((await owner.archiveMemories({ bank, ...filter })).archived_count).toBe(0);
    }
    expect((await get("a")).is_archived).toBe(false);
  });

  test("goes past one batch", async () => {
    const { owner, bank } = await bankWith(
      Array.from({ length: 1000 }, (_, index) => ({ key: `k${index}` })),
    );
    await owner.putMemory({ bank, key: "last", value: 1 });
    expect((await owner.archiveMemories({ bank, from_tier: "contextual" })).archived_count).toBe(1001);
  });

  test("a locked memory waits for review while the others go", async () => {
    const { bank, newKey, get } = await bankWith([{ key: "free" }, { key: "locked", is_locked: true }]);
    const { agent } = await newKey();
    expect(await agent.archiveMemories({ bank, keys: ["free", "locked"] })).toMatchObject({
      archived_keys: ["free"],
      held: [{ key: "locked" }],
    });
    expect((await get("locked")).is_archived).toBe(false);
  });
});

describe("promote_memory", () => {
  test("unarchives, boosts up to 100, zeroes the reads and never lowers the tier", async () => {
    const { owner, bank, get } = await bankWith([
      { key: "a", tier: "longterm", priority: 60, is_archived: true },
    ]);
    await owner.readMemory({ bank, key: "a" });
    const promote = (more) => owner.promoteMemory({ bank, key: "a", ...more });

    expect(await promote({ target_tier: "contextual", priority_boost: 0 })).toMatchObject({
      tier: "contextual",
      priority: 60,
      is_archived: false,
    });
    expect(await get("a")).toMatchObject({ access_count: 0, version: 1 });
    expect(await promote({})).toMatchObject({ tier: "working", priority: 70 });
    expect(await promote({ target_tier: "contextual", priority_boost: 50 })).toMatchObject({
      tier: "working",
      priority: 100,
    });
    await expect(promote({ priority_boost: 51 })).rejects.toThrow(/priority_boost/);
    await expect(promote({ key: "missing" })).rejects.toMatchObject({ code: "not_found" });
  });

  test("concurrent boosts all count", async () => {
    const { owner, bank, get } = await bankWith([{ key: "a", priority: 1 }]);
    await Promise.all(
      Array.from({ length: 15 }, () => owner.promoteMemory({ bank, key: "a", priority_boost: 2 })),
    );
    expect((await get("a")).priority).toBe(31);
  });
});

describe("consolidate_memories", () => {
  const summary = { parent_key: "sum", summary: "Both" };

  test("keeps its sources, linked and archived, and counts only those found", async () => {
    const { owner, bank, get } = await bankWith([
      { key: "a", tags: ["x"] },
      { key: "b", tags: ["x", "y"], retention_policy: "permanent" },
      { key: "sum", is_archived: true, tier: "longterm" },
    ]);
    const done = await owner.consolidateMemories({
      bank,
      ...summary,
      memory_keys: ["a", "b", "a", "nope"],
      parent_tags: ["z"],
    });
    expect(done).toMatchObject({ children_updated: 2, archived: true, missing_keys: ["nope"] });
    expect(done.parent).toMatchObject({
      summary: "Both",
      tier: "contextual",
      priority: 75,
      is_archived: false,
      tags: ["x", "y", "z"],
    });
    expect(done.parent.value).toEqual({
      children_count: 2,
      children_keys: ["a", "b"],
      consolidated_at: expect.any(String),
    });

    expect(await get("a")).toMatchObject({
      value: "a",
      parent_key: "sum",
      is_archived: true,
      tier: "longterm",
    });
    expect(await get("b")).toMatchObject({ parent_key: "sum", is_archived: false, tier: "contextual" });
    const { links } = await owner.listLinks({ bank, id: done.parent.id });
    expect(links.map((link) => `${link.type} ${link.to_key}`).sort()).toEqual([
      "derived_from a",
      "derived_from b",
    ]);
  });

  test("can leave its sources active, and is sensitive if one of them is", async () => {
    const { owner, bank, get } = await bankWith([{ key: "a", is_sensitive: true }]);
    await owner.consolidateMemories({ bank, ...summary, memory_keys: ["a"], archive_children: false });
    expect((await get("a")).is_archived).toBe(false);
    expect((await get("sum")).is_sensitive).toBe(true);
  });

  test("refuses itself, a cycle and no match, and writes nothing", async () => {
    const { owner, bank, get } = await bankWith([{ key: "a" }, { key: "sum", parent_key: "a" }]);
    const consolidate = (memory_keys, more = {}) =>
      owner.consolidateMemories({ bank, ...summary, memory_keys, ...more });
    await expect(consolidate(["sum"])).rejects.toThrow(/own summary/);
    await expect(consolidate(["a"])).rejects.toThrow(/cycle/);
    await expect(consolidate(["nope"])).rejects.toThrow(/^No memories found to consolidate/);
    await expect(consolidate(["a"], { replace: false })).rejects.toMatchObject({ code: "conflict" });
    expect(await get("sum")).toMatchObject({ value: "sum", version: 1 });
  });
});
