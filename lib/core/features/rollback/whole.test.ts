import { randomUUID } from "node:crypto";
import { and, eq, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { describeOthers } from "@/lib/contract/rollback-wording";
import { events, setAside } from "@/lib/db/schema/events";
import { freshBank, testClient } from "@/lib/testing";
import { transferClient } from "@/lib/testing/transfer";

async function scene() {
  const made = await freshBank();
  const { owner, bank, cairn, account } = made;
  const { agent, id: key_id } = await made.newKey({ protect_history: true });
  const read = (key) => owner.getMemoryByKey({ bank, key });
  const put = (key, fields = {}) => owner.putMemory({ bank, key, value: key, ...fields });

  /** Does something as a person, and gives what undoes that request. */
  async function act(name, input) {
    const requestId = randomUUID();
    await testClient(cairn, { type: "account", id: account.id }, { requestId })[name]({ bank, ...input });
    return () => owner.rollBack({ bank, request_id: requestId });
  }
  async function plan(keys = ["step"]) {
    const tasks = keys.map((key) => ({ key, description: key }));
    await owner.createTaskGraph({ bank, plan_key: "plan", plan_summary: "A plan", tasks });
    return (options, input) => agent.claimTask({ bank, plan_key: "plan", ...input }, options);
  }
  return { ...made, agent, key_id, read, put, act, plan };
}

test("a task whose finish is rolled back can be claimed again, and its old claim is void", async () => {
  const { owner, agent, bank, plan } = await scene();
  const claim = await plan();
  const { key, claim_id } = (await claim()).task;
  await agent.finishTask({ bank, key, claim_id, status: "completed" }, { runId: "F" });
  await owner.rollBack({ bank, run_id: "F" });
  await expect(agent.renewClaim({ bank, key, claim_id })).rejects.toMatchObject({ status: 409 });
  expect((await claim()).task.key).toBe(key);
});

test.each([
  ["updateTaskStatus", { key: "plan/step", status: "blocked" }],
  ["updateTaskStatus", { key: "plan/step", status: "pending" }],
  ["removeTask", { key: "plan/step" }],
])("a running task can be claimed after the undo of %s %o", async (name, input) => {
  const { act, plan } = await scene();
  const claim = await plan();
  await claim();
  await (await act(name, input))();
  expect((await claim()).task.key).toBe("plan/step");
});

test("a task can be claimed after its running version is restored, or imported", async () => {
  const { owner, agent, account, cairn, bank, read, plan } = await scene();
  const claim = await plan();
  await claim();
  const running = await read("plan/step");
  const files = transferClient(cairn, { type: "account", id: account.id }, bank);
  await files.load(await files.dump("jsonl"), { bank: "copy" });
  expect((await agent.claimTask({ bank: "copy", plan_key: "plan" })).state).toBe("claimed");

  await owner.updateTaskStatus({ bank, key: running.key, status: "failed" });
  await owner.restoreVersion({ bank, id: running.id, version: running.version });
  expect((await claim()).state).toBe("claimed");
});

test("rolling back a takeover ends that claim, and not a later one", async () => {
  const { owner, agent, bank, act, plan } = await scene();
  const claim = await plan();
  await claim();
  await (await act("updateTaskStatus", { key: "plan/step", status: "failed" }))();
  await claim({ runId: "takeover" });
  expect((await owner.rollBack({ bank, run_id: "takeover" })).others).toEqual([{ kind: "claim", count: 1 }]);
  const { key, claim_id } = (await claim()).task;
  expect((await owner.rollBack({ bank, run_id: "takeover" })).rollback_id).toBeNull();
  await agent.renewClaim({ bank, key, claim_id });
});

test("a parent reopens when others finished the rest, and keeps a status that a person chose", async () => {
  const { owner, bank, act, read, plan } = await scene();
  await plan(["one", "two"]);
  const undo = await act("updateTaskStatus", { key: "plan/one", status: "completed" });
  await owner.updateTaskStatus({ bank, key: "plan/two", status: "completed" });
  await undo();
  expect((await read("plan")).status).toBe("pending");

  await owner.updateTaskStatus({ bank, key: "plan/one", status: "completed" });
  await owner.updateTaskStatus({ bank, key: "plan", status: "blocked" });
  await (await act("addTasks", { plan_key: "plan", tasks: [{ key: "three", description: "3" }] }))();
  expect(await read("plan")).toMatchObject({ status: "blocked", metadata: { total_tasks: 2 } });
});

test("a dependency that would close a circle stays removed, and is named", async () => {
  const { owner, bank, act, plan } = await scene();
  await plan(["one", "two"]);
  await owner.addDependency({ bank, key: "plan/one", depends_on: "two" });
  const undo = await act("removeDependency", { key: "plan/one", depends_on: "two" });
  await owner.addDependency({ bank, key: "plan/two", depends_on: "one" });
  expect((await undo()).unrecoverable).toMatchObject([{ key: "plan/one", reason: "cycle" }]);
});

test("a task may not take the key of another memory", async () => {
  const { agent, bank, put, read, plan } = await scene();
  await put("plan/notes");
  const refusal = { status: 409, message: expect.stringContaining('"plan/notes"') };
  await expect(plan(["notes"])).rejects.toMatchObject(refusal);
  await plan();
  await plan();
  const tasks = [{ key: "notes", description: "Write notes" }];
  await expect(agent.addTasks({ bank, plan_key: "plan", tasks })).rejects.toMatchObject(refusal);
  expect(await read("plan/notes")).toMatchObject({ value: "plan/notes", version: 1 });
});

test.each(["inner", "outer"])(
  "writes that name a run within another go back with the %s one",
  async (run_id) => {
    const { owner, agent, bank, put, read } = await scene();
    const { id: thread_id } = await owner.createThread({ bank });
    await put("city");
    const outer = { runId: "outer" };
    await agent.remember({ banks: [bank], content: "A fact", run_id: "inner" }, outer);
    for (const value of ["one", "two"])
      await agent.putMemory({ bank, key: "city", value, run_id: "inner" }, outer);
    const messages = [{ role: "user", content: "Hi", provenance: { run_id: "inner" } }];
    await agent.saveMessages({ bank, thread_id, messages }, outer);

    const report = await owner.rollBack({ bank, run_id });
    expect([report.changed.length, report.conflicts, describeOthers(report)]).toEqual([2, [], "1 message"]);
    expect(await read("city")).toMatchObject({ value: "city", run_id: null });
  },
);

test("what a run retains again after its rollback is back", async () => {
  const { owner, agent, bank, read } = await scene();
  const retain = () => agent.retain({ banks: [bank], run_id: "run", node: "step", output: "Done" });
  const [{ key }] = (await retain()).memories;
  await owner.rollBack({ bank, run_id: "run" });
  await retain();
  expect((await read(key)).is_archived).toBe(false);
});

test("an agent cannot remove a locked memory's link, from either end", async () => {
  const { owner, agent, bank, put } = await scene();
  const [locked, plain] = [await put("rule", { is_locked: true }), await put("plain")];
  for (const [from, to] of [
    [locked, plain],
    [plain, locked],
  ]) {
    const link = { bank, id: from.id, type: "related", to_id: to.id };
    await owner.addLink(link);
    await expect(agent.removeLink(link)).rejects.toMatchObject({ code: "locked" });
  }
  expect((await owner.listLinks({ bank, id: locked.id })).links).toHaveLength(2);
});

test("a note that is left as a conflict keeps its links, and an undone edit stays hidden by a later note", async () => {
  const { owner, agent, bank, key_id, put, read } = await scene();
  const city = await put("city");
  await agent.putMemory({ bank, key: "city", value: "Mars" });
  await agent.saveNote({ bank, id: "moved", body: "We moved", supersedes: [city.id], status: "pending" });
  await owner.setNoteStatus({ bank, id: "moved", status: "accepted" });
  expect(await owner.rollBack({ bank, key_id })).toMatchObject({ conflicts: ["note/moved"], others: [] });
  expect(await read("city")).toMatchObject({ value: "city", is_withheld: true });
});

test("of three archived memories, the two that nobody wrote since come back", async () => {
  const { agent, bank, act, put } = await scene();
  const three = [await put("a"), await put("b"), await put("c")];
  const undo = await act("updateMemories", { memories: three.map(({ id }) => ({ id, is_archived: true })) });
  await agent.putMemory({ bank, key: "b", value: "newer" });
  expect(await undo()).toMatchObject({ changed: ["a", "c"], conflicts: ["b"] });
});

test("two saves are undone one after the other", async () => {
  const { act, put, read } = await scene();
  const { id } = await put("city");
  const [first, second] = [
    await act("updateMemory", { id, value: "one" }),
    await act("updateMemory", { id, value: "two" }),
  ];
  expect([(await second()).changed, (await first()).changed]).toEqual([["city"], ["city"]]);
  expect((await read("city")).value).toBe("city");
});

test("an undone acceptance waits in the inbox again, and can be accepted again", async () => {
  const { owner, bank, newKey, act, read } = await scene();
  const { agent } = await newKey({ permissions: ["memory:propose"] });
  const { held } = await agent.writeMemories({ bank, memories: [{ key: "city", value: "Lima" }] });
  const decision = { decision: "accept", proposals: [{ id: held[0].proposal_id }] };
  await (await act("decideProposals", decision))();
  expect((await read("city")).is_archived).toBe(true);
  await owner.decideProposals({ bank, ...decision });
  expect((await read("city")).is_archived).toBe(false);
});

test("Compare shows what says something else, and nothing after a rollback", async () => {
  const { owner, agent, bank, key_id } = await scene();
  const batch = (prefix, count, value) => ({
    bank,
    memories: Array.from({ length: count }, (_, n) => ({ key: `${prefix}${n}`, value })),
  });
  await owner.writeMemories(batch("old", 8, "true"));
  const { memories } = await owner.writeMemories(batch("doomed", 6, "true"));
  const from = memories[0].created_at;
  await agent.writeMemories(batch("old", 8, "false"));
  await agent.deleteMemories({ bank, ids: memories.map(({ id }) => id) });
  await agent.writeMemories(batch("new", 6, "false"));
  expect((await owner.comparePast({ bank, from })).counts).toEqual({ added: 6, changed: 8, archived: 6 });

  await owner.rollBack({ bank, key_id });
  await owner.writeMemories(batch("old", 1, "true"));
  expect(await owner.comparePast({ bank, from })).toMatchObject({
    changes: [],
    counts: { added: 0, changed: 0, archived: 0 },
  });
  await owner.putMemory({ bank, key: "old1", document_id: "doc" });
  await owner.putMemory({ bank, key: "old2", memory_at: "2020-01-01T00:00:00Z" });
  expect((await owner.comparePast({ bank, from })).changes.map(({ key }) => key)).toEqual(["old1", "old2"]);
});

test("events that hold no labels roll back, and leave the document as it is", async () => {
  const { owner, agent, bank, cairn, key_id, put, read } = await scene();
  await put("city", { document_id: "doc" });
  await agent.putMemory({ bank, key: "city", value: "Mars" });
  await cairn.database.db
    .update(events)
    .set({ before: sql`before - 'labels'`, after: sql`after - 'labels'` })
    .where(eq(events.bank_id, bank));
  await owner.rollBack({ bank, key_id });
  expect(await read("city")).toMatchObject({ value: "city", document_id: "doc" });
  expect(await owner.rollBack({ bank, key_id })).toMatchObject({ changed: [], conflicts: [] });
});

test("a thread stays while it holds someone else's message, and a permanent delete leaves no copy", async () => {
  const { owner, agent, bank, cairn, key_id, put } = await scene();
  const { id: thread_id } = await agent.createThread({ bank });
  await agent.saveMessages({ bank, thread_id, messages: [{ role: "user", content: "Theirs" }] });
  await owner.saveMessages({ bank, thread_id, messages: [{ role: "user", content: "Mine" }] });
  await owner.rollBack({ bank, key_id });
  expect((await owner.listMessages({ bank, thread_id })).messages).toMatchObject([
    { content: "Mine", position: 1 },
  ]);

  await owner.deleteThread({ bank, thread_id });
  await owner.deleteMemory({ bank, id: (await put("part", { document_id: "secret-name" })).id });
  const { db } = cairn.database;
  expect(await db.$count(setAside, eq(setAside.bank_id, bank))).toBe(0);
  expect(await db.$count(events, and(eq(events.bank_id, bank), sql`events::text like '%secret-name%'`))).toBe(
    0,
  );
});

test("an import's threads and links go with it, and come back when it is imported again", async () => {
  const { owner, account, bank, cairn, put } = await scene();
  const [a, b] = [await put("a"), await put("b")];
  await owner.addLink({ bank, id: a.id, type: "related", to_id: b.id });
  const { id: thread_id } = await owner.createThread({ bank });
  await owner.saveMessages({ bank, thread_id, messages: [{ role: "user", content: "Hi" }] });
  const files = transferClient(cairn, { type: "account", id: account.id }, bank);
  const load = async () => files.load(await files.dump("jsonl"), { bank: "copy" });

  const report = await owner.rollBack({ bank: "copy", import_id: (await load()).import_id });
  expect(describeOthers(report)).toBe("1 link, 1 message and 1 thread");
  expect((await owner.listThreads({ bank: "copy" })).threads).toEqual([]);
  expect(await load()).toMatchObject({ links: 1, threads: 1 });
});

test("a scrubbed credential leaves what a rollback set aside", async () => {
  const { owner, agent, bank, cairn, key_id } = await scene();
  const value = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const { id: thread_id } = await owner.createThread({ bank });
  await agent.saveMessages({ bank, thread_id, messages: [{ role: "user", content: value }] });
  await owner.rollBack({ bank, key_id });
  const kept = () => cairn.database.db.$count(setAside, eq(setAside.bank_id, bank));
  expect(await kept()).toBe(1);
  const { id } = await owner.putMemory({ bank, key: "token", value });
  await owner.scrubCredentials({ bank, source: "memory", id });
  expect(await kept()).toBe(0);
});

test("a superseded memory that is restored as it stands is released, until that is undone", async () => {
  const { owner, bank, act, put, read } = await scene();
  const { id } = await put("city");
  await owner.saveNote({ bank, body: "We moved", supersedes: [id] });
  const undo = await act("restoreVersion", { id, version: 1 });
  expect((await read("city")).is_withheld).toBe(false);
  await undo();
  expect((await read("city")).is_withheld).toBe(true);
});

test("a plan may not take the key of another memory", async () => {
  const { owner, bank } = await freshBank();
  const plan = { bank, plan_key: "deploy", plan_summary: "Ship", tasks: [{ key: "a", description: "a" }] };
  await owner.putMemory({ bank, key: "deploy", value: "Never on Fridays" });
  await expect(owner.createTaskGraph(plan)).rejects.toThrow('The key "deploy" is in use');
  await owner.archiveMemories({ bank, keys: ["deploy"] });
  await owner.createTaskGraph(plan);
  expect((await owner.createTaskGraph(plan)).tasks_created).toBe(1);
});
