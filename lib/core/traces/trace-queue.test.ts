import { expect, onTestFinished, test, vi } from "vitest";
import { otherProcess, testClient } from "@/lib/testing";
import { openTestCairn, reopenTestCairn } from "@/lib/testing/database";
import { bankWith } from "@/lib/testing/recall";
import { tracesStored } from "./trace-queue";

/** A second process whose traces stay unwritten until `release` is called. */
function slowToTrace({ cairn, account }: Awaited<ReturnType<typeof bankWith>>) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const { pool, db } = cairn.database;
  async function query(text: string, values: unknown[]) {
    if (text.includes("insert into traces")) await released;
    return pool.query(text, values);
  }
  const slowDb = Object.assign(Object.create(db), { $client: { query } });
  const slow = { ...otherProcess(cairn), database: { ...cairn.database, prepared: undefined, db: slowDb } };
  return { slow, release, client: testClient(slow, { type: "account", id: account.id }) };
}

test("recalls made at once are all traced and all counted", async () => {
  const { owner, bank, recall } = await bankWith({ a: "green tea" });
  await Promise.all(Array.from({ length: 150 }, () => recall("tea")));
  expect(await owner.getMemoryByKey({ bank: "notes", key: "a" })).toMatchObject({ access_count: 150 });
  expect(await owner.summarizeTraces({ bank_id: bank })).toMatchObject({ total: 150 });
});

test("another process finds a trace that is still being stored", async () => {
  const fixture = await bankWith({ a: "green tea" });
  const { client, release } = slowToTrace(fixture);
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const { trace_id } = await client.recall({ banks: [fixture.bank], query: "tea" });
  setTimeout(release, 120);
  expect(await fixture.owner.getTrace({ id: trace_id! })).toMatchObject({ query: "tea" });
});

test("a delete that overtakes a trace still erases its query", async () => {
  const fixture = await bankWith({ a: "green tea", b: "coffee" });
  const { owner, bank, idOf } = fixture;
  const { slow, client, release } = slowToTrace(fixture);
  await client.recall({ banks: [bank], query: "tea" });
  await client.recall({ banks: [bank], query: "coffee" });
  await owner.deleteMemory({ bank, id: idOf("a") });
  release();
  await tracesStored(slow);
  const { traces } = await owner.listTraces({ bank_id: bank });
  expect(traces.map(({ query }) => query)).toEqual(["coffee", null]);
});

test("closing stores the traces that are waiting", async () => {
  const before = await openTestCairn();
  const { account, bank, recall } = await bankWith({ a: "green tea" }, { cairn: before });
  await recall("tea");
  const cairn = await reopenTestCairn(before);
  onTestFinished(cairn.close);
  const owner = testClient(cairn, { type: "account", id: account.id });
  expect((await owner.listTraces({ bank_id: bank })).traces).toMatchObject([{ query: "tea" }]);
});
