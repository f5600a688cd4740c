import { expect, test } from "vitest";
import { freshBank } from "@/lib/testing";

test("the feed shows old and new values, filters, pages, and counts by actor", async () => {
  const { owner, bank, newKey } = await freshBank();
  const { agent, id: key_id } = await newKey({ name: "bot", permissions: ["memory:write"] });
  const { id } = await owner.putMemory({ bank, key: "city", value: "Oslo" });
  await agent.putMemory({ bank, key: "city", value: "Lima" }, { runId: "run-1" });
  await agent.updateMemory({ bank, id, priority: 9 });

  const first = await owner.listActivity({ key_id, limit: 1 });
  expect(first.events).toMatchObject([
    { kind: "adjusted", before: { priority: 50 }, after: { priority: 9 } },
  ]);
  expect(await owner.listActivity({ key_id, cursor: first.next_cursor })).toMatchObject({
    events: [{ key: "city", run_id: "run-1", before: { contents: { value: "Oslo" } } }],
    next_cursor: null,
  });
  expect((await owner.listActivity({ bank, kind: "created" })).events).toHaveLength(1);

  const { buckets, actors } = await owner.summarizeActivity({ bank });
  expect(actors).toMatchObject([{ actor: { name: "bot" }, count: 2 }, { count: 1 }]);
  const filled = buckets.filter(({ count }) => count > 0);
  expect(filled.reduce((sum, { count }) => sum + count, 0)).toBe(3);
  for (const { after, before, count } of filled)
    expect((await owner.listActivity({ bank, memory_id: id, after, before })).events).toHaveLength(count);
});

test("neither the feed nor the past shows what is sensitive or deleted", async () => {
  const { owner, bank, newKey } = await freshBank();
  const { agent } = await newKey({ permissions: ["memory:read"] });
  const pin = await owner.putMemory({ bank, key: "zebra-pin", value: "zebra" });
  const gone = await owner.putMemory({ bank, key: "zebra-gone", value: "zebra" });
  await owner.updateMemory({ bank, id: pin.id, is_sensitive: true });
  await owner.deleteMemory({ bank, id: gone.id });

  const feed = await agent.listActivity({ bank });
  const past = await agent.viewPast({ bank, at: gone.created_at });
  const changes = await agent.comparePast({ bank, from: "2000-01-01T00:00:00Z" });
  expect(feed.events.map(({ kind }) => kind)).toEqual(["deleted", "created", "bank.created"]);
  expect(past.gaps.deleted).toBe(1);
  expect(JSON.stringify([feed, past, changes])).not.toContain("zebra");
});

test("two moments differ by what was added, changed and archived", async () => {
  const { owner, bank } = await freshBank();
  const { memories } = await owner.writeMemories({
    bank,
    memories: ["a", "b", "c"].map((key) => ({ key, value: 1 })),
  });
  await owner.putMemory({ bank, key: "a", value: 2 });
  await owner.putMemory({ bank, key: "b", is_archived: true });
  await owner.putMemory({ bank, key: "d", value: 1 });
  const { changes, counts } = await owner.comparePast({ bank, from: memories[0].created_at });
  expect(changes.map(({ key, change }) => `${key} ${change}`)).toEqual([
    "a changed",
    "b archived",
    "d added",
  ]);
  expect(counts).toEqual({ added: 1, changed: 1, archived: 1 });
});

test("exposure names who was given which version", async () => {
  const { owner, bank, newKey } = await freshBank();
  const { agent } = await newKey({ name: "bot", permissions: ["memory:read"] });
  const { id } = await owner.putMemory({ bank, key: "city", value: "The office is in Oslo" });
  await agent.recall({ banks: [bank], query: "office" });
  await owner.putMemory({ bank, key: "city", value: "The office is on Mars" });
  await agent.recall({ banks: [bank], query: "office" });
  expect(await owner.getExposure({ bank, id })).toMatchObject({
    recipients: [{ actor: { name: "bot" }, recalls: 2, versions: [1, 2] }],
    recalls: [{ version: 2, query: "office" }, { version: 1 }],
  });
});
