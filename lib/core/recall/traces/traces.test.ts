import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { freshAccount } from "@/lib/testing";
import { bankWith } from "@/lib/testing/recall";

test("a recall leaves a trace of who asked, what ranked and what was cut", async () => {
  const { owner, bank, newKey, idOf } = await bankWith({
    a: "tea ceremony notes",
    b: "tea shop",
    c: "lunch",
  });
  const { agent, id: keyId } = await newKey();
  const { trace_id, block } = await agent.recall({ banks: [bank], query: "tea ceremony", limit: 1 });
  await agent.recall({ banks: [bank], query: "zeppelin" });
  await owner.previewRecall({ banks: [bank], query: "lunch" });

  expect(await owner.getTrace({ id: trace_id! })).toMatchObject({
    query: "tea ceremony",
    actor: { type: "key", id: keyId },
    block_bytes: Buffer.byteLength(block),
    request: { limit: 1, budget: "mid" },
    entries: [
      { rank: 1, outcome: "kept", memory: { key: "a" }, signals: { text: 1 } },
      { rank: 2, outcome: "over_limit", memory: { key: "b" } },
    ],
  });
  const queries = async (filters = {}) =>
    (await owner.listTraces({ bank_id: bank, ...filters })).traces.map(({ query }) => query);
  expect(await queries()).toEqual(["zeppelin", "tea ceremony"]);
  expect(await queries({ empty: true })).toEqual(["zeppelin"]);
  expect(await queries({ memory_id: idOf("a") })).toEqual(["tea ceremony"]);
  expect(await queries({ memory_id: idOf("b") })).toEqual([]);
  const { next_cursor } = await owner.listTraces({ bank_id: bank, limit: 1 });
  expect(await queries({ cursor: next_cursor })).toEqual(["tea ceremony"]);

  const summary = await owner.summarizeTraces({ bank_id: bank });
  expect(summary).toMatchObject({ total: 2, empty: 1 });
  expect(summary.block_sizes.filter(({ count }) => count).map(({ up_to_bytes }) => up_to_bytes)).toEqual([
    0, 256,
  ]);
});

test("being recalled is counted, and changes neither the version nor the ranking", async () => {
  const { owner, bank, recall } = await bankWith({ a: "green tea", b: "black tea" });
  const before = await recall("tea");
  for (let time = 0; time < 3; time++) await recall("green");
  expect((await recall("tea")).results).toEqual(before.results);
  const { memories } = await owner.listMemories({ bank, sort: "key", order: "asc" });
  expect(memories).toMatchObject([
    { access_count: 5, version: 1, last_accessed_at: expect.any(String) },
    { access_count: 2 },
  ]);
  expect(memories[0]?.updated_at).toBe(memories[0]?.created_at);
});

test("a trace shows nobody more than they may read", async () => {
  const { owner, bank, newKey } = await bankWith({ shared: "tea for all" });
  const reader = await freshAccount();
  await owner.shareBank({ bank, email: reader.account.email, role: "reader" });
  await reader.owner.putMemory({ bank: "private", key: "mine", value: "tea for me" });
  const theirs = await reader.owner.recall({ banks: ["private", bank], query: "my private tea prompt" });
  const own = await owner.recall({ banks: [bank], query: "tea" });

  expect((await reader.owner.listTraces()).traces).toMatchObject([
    { id: theirs.trace_id, query: "my private tea prompt" },
  ]);
  expect(await owner.getTrace({ id: theirs.trace_id! })).toMatchObject({
    query: null,
    bank_ids: [bank],
    entries: [{ memory: { key: "shared" } }],
  });
  expect((await owner.listTraces()).traces.map(({ query }) => query)).toEqual(["tea", null]);

  const { agent } = await newKey();
  for (const outsider of [reader.owner, agent, (await freshAccount()).owner]) {
    await expect(outsider.getTrace({ id: own.trace_id! })).rejects.toMatchObject({ code: "not_found" });
  }
  expect((await agent.listTraces()).traces).toEqual([]);
});

test("deleting one bank takes a shared query out of the other banks' traces", async () => {
  const { owner, bank, cairn } = await bankWith({ a: "project notes" });
  await owner.putMemory({ bank: "user-ana", key: "b", value: "wombat-7731" });
  const { trace_id } = await owner.recall({ banks: [bank, "user-ana"], query: "notes on wombat-7731" });
  await owner.deleteBank({ bank: "user-ana" });
  const { rows } = await cairn.database.db.execute(
    sql`select traces::text from traces where id = ${trace_id}`,
  );
  expect(rows).toHaveLength(1);
  expect(JSON.stringify(rows)).not.toContain("wombat");
});
