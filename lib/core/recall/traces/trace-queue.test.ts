import { expect, onTestFinished, test, vi } from "vitest";
import { inTransaction } from "@/lib/db/pool";
import { otherProcess, testClient } from "@/lib/testing";
import { openTestCairn, reopenTestCairn } from "@/lib/testing/database";
import { bankWith } from "@/lib/testing/recall";
import { tracesStored } from "./trace-queue";

/** A second process whose traces stay unwritten until `release` is called. The first writes can seem to fail. */
function slowToTrace({ cairn, account }: Awaited<ReturnType<typeof bankWith>>, repliesLost = 0) {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const { pool } = cairn.database;
  const commits: string[] = [];
  // Nothing but a trace takes a connection of its own during a recall.
  async function connect() {
    await released;
    const client = await pool.connect();
    async function query(text: string, values: unknown[]) {
      const result = await client.query(text, values);
      if (text !== "commit") return result;
      commits.push(repliesLost > 0 ? "lost" : "heard");
      if (repliesLost-- > 0) throw new Error("Connection terminated");
      return result;
    }
    return { query, release: () => client.release() };
  }
  const slow = {
    ...otherProcess(cairn),
    database: { ...cairn.database, prepared: undefined, session: undefined, pool: { connect } },
  };
  return { slow, release, commits, client: testClient(slow, { type: "account", id: account.id }) };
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
  // Ids never go back in time, so they run ahead after any test that has moved the clock on.
  vi.setSystemTime(Number.parseInt(trace_id!.replace("-", "").slice(0, 12), 16));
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

test("a trace outlives one of its banks, without its query", async () => {
  const fixture = await bankWith({ a: "green tea" });
  const { owner, bank } = fixture;
  const { slow, client, release } = slowToTrace(fixture);
  await owner.putMemory({ bank: "doomed", key: "b", value: "coffee" });
  await client.recall({ banks: [bank, "doomed"], query: "tea" });
  await owner.deleteBank({ bank: "doomed" });
  release();
  await tracesStored(slow);
  expect((await owner.listTraces({ bank_id: bank })).traces).toMatchObject([{ query: null }]);
});

test("a trace is stored again after a failure, and counted once", async () => {
  const fixture = await bankWith({ a: "green tea" });
  const { owner, bank } = fixture;
  const { client, release, commits } = slowToTrace(fixture, 1);
  await client.recall({ banks: [bank], query: "tea" });
  release();
  await expect.poll(() => commits).toEqual(["lost", "heard"]);
  expect(await owner.getMemoryByKey({ bank, key: "a" })).toMatchObject({ access_count: 1 });
  expect((await owner.listTraces({ bank_id: bank })).traces).toHaveLength(1);
});

test.runIf(process.env.TEST_DATABASE_URL)(
  "traces wait for no open delete or scrub, and none is lost",
  async () => {
    const { cairn, owner, bank, recall } = await bankWith({ a: "green tea" });
    const scrubbed = (await owner.putMemory({ bank: "other", key: "b", value: "black tea" })).bank_id;
    const queries = async (bank_id: string) =>
      (await owner.listTraces({ bank_id })).traces.map(({ query }) => query);
    await recall("tea");
    await tracesStored(cairn);

    await inTransaction(cairn.database.pool, async (writer) => {
      await writer.query("delete from memories where bank_id = $1", [bank]);
      await writer.query("update traces set query = null where bank_id = $1", [bank]);
      await writer.query("select from bank_states where bank_id = $1 for update", [scrubbed]);
      await Promise.all([recall("green"), owner.recall({ banks: [scrubbed], query: "black" })]);
      expect([await queries(bank), await queries(scrubbed)]).toEqual([[null, "tea"], []]);
    });
    await expect.poll(() => queries(scrubbed), { timeout: 20_000 }).toEqual(["black"]);
    expect(await owner.getMemoryByKey({ bank: scrubbed, key: "b" })).toMatchObject({ access_count: 1 });
  },
);
