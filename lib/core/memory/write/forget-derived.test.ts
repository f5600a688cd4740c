import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { freshBank, otherProcess, testClient } from "@/lib/testing";
import { drainJobs } from "@/lib/testing/drain-jobs";

const KIM = "Salary of Kim is 91000";
const LEE = "Salary of Lee is reviewed in May";

async function primerAboutSalaries() {
  const fixture = await freshBank();
  const { cairn, owner, bank } = fixture;
  const kim = await owner.putMemory({ bank, key: "kim", value: KIM });
  await owner.putMemory({ bank, key: "lee", value: LEE });
  const { id } = await owner.putPrimer({ bank, key: "pay", content: "By hand" });
  const refresh = () =>
    owner.refreshPrimer({ bank, key: "pay", query: "salary" }).then(() => drainJobs(cairn));
  await refresh();
  const text = async () => (await owner.getMemory({ bank, id })).value as string;
  const history = async () => JSON.stringify(await owner.listVersions({ bank, id }));
  expect(await text()).toContain(KIM);
  return { ...fixture, kim, id, refresh, text, history };
}

test.each(["deleted", "marked sensitive"])(
  "a memory that is %s leaves a primer and its history, and the rest stays",
  async (way) => {
    const { owner, bank, kim, id, text, history } = await primerAboutSalaries();
    await owner.updateMemory({
      bank,
      id,
      value: `${await text()}\nAsk Pat first.`,
      metadata: {},
      is_locked: true,
    });
    await owner.updateMemory({ bank, id: kim.id, value: "Kim has left" });
    if (way === "deleted") await owner.deleteMemory({ bank, id: kim.id });
    else await owner.updateMemory({ bank, id: kim.id, is_sensitive: true });

    expect(await text()).toBe(`- ${LEE}\nAsk Pat first.`);
    expect(await history()).not.toContain("91000");
    expect(await history()).toContain("By hand");
  },
);

test("a delete that only archives takes its line out of the primer, and a rollback brings both back", async () => {
  const { owner, newKey, bank, text } = await primerAboutSalaries();
  const before = await text();
  const { agent, id: key_id } = await newKey({ protect_history: true });
  await agent.deleteMemoryByKey({ bank, key: "kim" });
  expect(await text()).toBe(`- ${LEE}`);
  await owner.rollBack({ bank, key_id });
  expect(await text()).toBe(before);
});

test("a primer with no record of its sources still loses a memory that it lists", async () => {
  const { owner, bank } = await freshBank();
  await owner.putMemory({ bank, key: "kim", value: KIM });
  await owner.putPrimer({ bank, key: "pay", content: "" });
  await owner.putMemory({
    bank,
    key: "pay",
    value: `- ${KIM}\n- ${LEE}`,
    metadata: { source_query: "salary" },
  });
  await owner.deleteMemoryByKey({ bank, key: "kim" });
  expect((await owner.getMemoryByKey({ bank, key: "pay" })).value).toBe(`- ${LEE}`);
});

test("a refresh that finds nothing drops what the last one found", async () => {
  const { owner, bank, refresh, text } = await primerAboutSalaries();
  await owner.writeMemories({ bank, memories: ["kim", "lee"].map((key) => ({ key, value: "Has left" })) });
  await refresh();
  expect(await text()).toBe("");
});

test("marking a memory sensitive marks the summary that was made from it", async () => {
  const { owner, bank } = await freshBank();
  await owner.putMemory({ bank, key: "kim", value: KIM });
  await owner.consolidateMemories({
    bank,
    memory_keys: ["kim"],
    parent_key: "pay",
    summary: "Kim earns 91000",
  });
  await owner.putMemory({ bank, key: "kim", is_sensitive: true });
  expect((await owner.getMemoryByKey({ bank, key: "pay" })).is_sensitive).toBe(true);
});

test("a retry after the user is erased neither shows the text nor writes it again", async () => {
  const { owner } = await freshBank();
  const call = { user: "kim", op: "record", scope: "user", content: KIM } as const;
  const record = () => owner.callMemoryTool(call, { idempotencyKey: "once" });
  await record();
  await owner.eraseUser({ user: "kim" });
  await expect(record()).rejects.toMatchObject({
    code: "conflict",
    message: expect.stringContaining("already carried out"),
  });
  expect((await owner.loadContext({ user: "kim" })).user_memory).toEqual([]);
});

test("a retry gets the first reply with its JSON keys in another order, and after other memories are deleted", async () => {
  const { owner, bank } = await freshBank();
  const put = (value: object) =>
    owner.putMemory({ bank, key: "k", value: value as never }, { idempotencyKey: "once" });
  const remove = () => owner.deleteMemoryByKey({ bank, key: "other" }, { idempotencyKey: "twice" });
  await owner.putMemory({ bank, key: "other", value: 1 });
  const first = await put({ a: 1, b: [{ c: 2, d: 3 }] });
  expect([await remove(), await remove()]).toMatchObject([{ deleted: 1 }, { deleted: 1 }]);
  expect(await put({ b: [{ d: 3, c: 2 }], a: 1 })).toEqual(first);
  await expect(put({ a: 2 })).rejects.toThrow("different request");
});

test.each(["scrubbed", "marked sensitive"])(
  "a trace that another process has queued keeps no query once the text is %s",
  async (way) => {
    const { cairn, account, owner, bank } = await freshBank();
    const secret = `${randomUUID()}${randomUUID()}`.replaceAll("-", "").slice(0, 36);
    const { id } = await owner.putMemory({ bank, key: "ci", value: `The deploy token is ghp_${secret}` });
    const other = otherProcess(cairn);
    // A batch that is still being written holds up the ones behind it.
    let release = () => {};
    const queue = [
      { traces: [], isOpen: false, hurry() {}, stored: new Promise<void>((resolve) => (release = resolve)) },
    ];
    other.resources.set("trace-queue", queue);
    const elsewhere = testClient(other, { type: "account", id: account.id });
    const { trace_id } = await elsewhere.recall({ banks: [bank], query: `deploy token ${secret}` });

    if (way === "scrubbed") await owner.scrubCredentials({ bank, source: "memory", id });
    else await owner.updateMemory({ bank, id, is_sensitive: true });
    queue.shift();
    release();
    expect(await elsewhere.getTrace({ id: trace_id! })).toMatchObject({ query: null, delivered: 1 });

    const later = await elsewhere.recall({ banks: [bank], query: "anything else" });
    expect((await elsewhere.getTrace({ id: later.trace_id! })).query).toBe("anything else");
  },
);
