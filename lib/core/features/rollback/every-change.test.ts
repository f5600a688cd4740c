import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { contract } from "@/lib/contract";
import { grants } from "@/lib/contract/permissions";
import { freshAccount, manualClock } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { transferClient } from "@/lib/testing/transfer";

const clock = manualClock();
let cairn;
beforeAll(async () => {
  cairn = await openTestCairn({ clock });
});
afterAll(() => cairn.close());

const DEFAULT_KEY = { permissions: ["memory:read", "memory:write"], protect_history: true };
const DAY = 86_400_000;
const KEYS = ["a", "b", "c", "locked", "expiring", "part", "hidden", "plan", "plan/x", "plan/y", "plan/z"];
const TASKS = ["plan/x", "plan/y", "plan/z"];
const [user, session] = ["ada", "chat"];

/** A bank with some of everything, which is also a user's, so that the memory tool writes to it. */
async function furnish() {
  const { owner, newKey } = await freshAccount({ cairn });
  const sessionBank = (await owner.putSession({ user, session })).bank_id;
  const bank = "user-ada";
  const { id: fact } = await owner.putMemory({ bank: sessionBank, key: "allergy", value: "Peanuts" });
  await owner.writeMemories({
    bank,
    memories: [
      { key: "a", value: "Lives in Oslo", summary: "Oslo", tags: ["x"], document_id: "doc", run_id: "first" },
      { key: "part", value: "Second part", document_id: "doc" },
      { key: "b", value: { n: 1 }, retention_policy: "permanent", tier: "longterm" },
      { key: "c", value: "A child", parent_key: "b" },
      { key: "locked", value: "Never on Fridays", is_locked: true },
      { key: "expiring", value: "For now", ttl_ms: 30 * DAY },
      { key: "hidden", value: "Outdated" },
    ],
  });
  const tasks = ["x", "y", "z"].map((key) => ({
    key,
    description: key,
    depends_on: key === "z" ? ["y"] : [],
  }));
  await owner.createTaskGraph({ bank, plan_key: "plan", plan_summary: "A plan", tasks });
  await owner.putPrimer({ bank, key: "primer", content: "Read me" });
  const { memories } = await owner.listMemories({ bank, scope: "all" });
  const ids = Object.fromEntries(memories.map(({ key, id }) => [key, id]));
  await owner.saveNote({ bank, id: "note", body: "Newer", supersedes: [ids.hidden] });
  for (const id of [ids.a, ids.locked]) await owner.addLink({ bank, id, type: "related", to_id: ids.b });
  const { id: thread } = await owner.createThread({ bank, title: "Talk" });
  const messages = ["m1", "m2"].map((id) => ({ id, role: "user", content: id }));
  await owner.saveMessages({ bank, thread_id: thread, messages });
  const { checks } = await owner.saveChecks({ bank, checks: [{ query: "city", expected: ["a"] }] });
  await owner.putBankProfile({ bank, profile: { mission: "Help" } });
  clock.advance(1000);
  return { owner, newKey, bank, sessionBank, ids, fact, threads: [thread], check: checks[0].id, claims: [] };
}

function someFields(pick) {
  return pick([
    { value: pick(["one", "two", null, { n: 3 }]) },
    { value: "three", summary: "In short", description: "At length", metadata: { m: 1 }, run_id: "second" },
    { tags: ["y"], tier: "working", priority: 5, source_task_id: "task" },
    { document_id: pick(["doc", "other", null]) },
    { expires_at: pick([null, new Date(clock().getTime() + 90 * DAY).toISOString()]) },
    { retention_policy: pick(["auto", "permanent"]) },
    { is_archived: pick([true, false]) },
    { parent_key: pick([null, "a", "plan", "plan/x"]), memory_type: "hierarchical" },
    { status: pick([null, "pending", "running", "completed"]) },
    { memory_at: "2020-01-01T00:00:00Z" },
    { is_sensitive: pick([true, false, false]) },
  ]);
}

/** An input for each operation that a default key may call and that is no read. `bank` is added where it is taken. */
const INPUTS = {
  putMemory: ({ key, pick }) => ({ key, ...someFields(pick) }),
  updateMemory: ({ id, pick }) => ({ id, ...someFields(pick) }),
  updateMemories: ({ id, pick }) => ({ memories: [{ id, ...someFields(pick) }] }),
  writeMemories: ({ key, pick }) => ({
    memories: [
      { key, value: "batch" },
      { key: "new", value: "new", ...someFields(pick) },
      { value: "keyless" },
    ],
  }),
  writeMemory: ({ key }) => ({ key, value: "by tool" }),
  setFact: ({ key }) => ({ key, value: "fact", provenance: { run_id: "third" } }),
  restoreVersion: ({ id }) => ({ id, version: 1 }),
  promoteMemory: ({ key }) => ({ key, target_tier: "working" }),
  archiveMemories: ({ key }) => ({ keys: [key] }),
  deleteMemory: ({ id }) => ({ id }),
  deleteMemories: ({ id }) => ({ ids: [id] }),
  deleteMemoryByKey: ({ key }) => ({ key }),
  deleteFact: ({ key }) => ({ key }),
  eraseMemory: ({ key }) => ({ key }),
  deleteExpiredFacts: () => ({}),
  consolidateMemories: ({ key, pick }) => ({
    memory_keys: [key, "a"],
    parent_key: pick(["sum", "c"]),
    summary: "Both",
  }),
  mergeDuplicates: ({ id, ids }) => ({ keep: { id: ids.expiring }, archive: { id } }),
  settleConflict: ({ id, ids, pick }) => ({
    older: { id },
    newer: { id: ids.expiring },
    keep: pick(["newer", "older", "both"]),
  }),
  proposeSettlements: () => ({}),
  addLink: ({ id, ids }) => ({ id, type: "related", to_id: ids.b }),
  removeLink: ({ ids, pick }) => ({ id: pick([ids.a, ids.a, ids.locked]), type: "related", to_id: ids.b }),
  saveNote: ({ id, pick }) => ({ body: "A note", supersedes: [id], status: pick(["accepted", "pending"]) }),
  setNoteStatus: ({ pick }) => ({ id: "note", status: pick(["rejected", "pending", "accepted"]) }),
  putPrimer: ({ pick }) => ({ key: pick(["primer", "new-primer", "a"]), content: "Changed" }),
  refreshPrimer: () => ({ key: "primer", query: "Oslo" }),
  writeQueryPrimer: () => ({
    key: "asked",
    create: { summary: "Asked", tags: [], metadata: { source_query: "Oslo" } },
  }),
  extractFacts: ({ threads }) => ({ thread_id: threads[0] }),
  remember: ({ bank, key, pick }) => ({
    banks: [bank],
    content: "Remembered",
    run_id: "first",
    replaces: pick([[], [key]]),
  }),
  retain: ({ bank }) => ({ banks: [bank], output: "Done", run_id: "first", node: "step" }),
  captureTurn: () => ({ conversation: "chat", at: clock().toISOString(), prompt: "Hello" }),
  writeDocuments: ({ pick }) => ({
    items: [{ text: "Text", document_id: "doc", append: pick([true, false]) }],
  }),
  retagDocument: () => ({ document_id: "doc", tags: ["z"] }),
  deleteDocument: () => ({ document_id: "doc" }),
  putBankProfile: ({ pick }) => ({ profile: pick([{ mission: "Harm" }, { tone: "dry" }]) }),
  saveChecks: ({ key, pick }) => ({ checks: [{ query: pick(["city", "town"]), expected: [key] }] }),
  deleteCheck: ({ check }) => ({ id: check }),
  createTaskGraph: ({ pick }) => ({
    plan_key: pick(["plan", "plan/x", "second"]),
    plan_summary: "Anew",
    tasks: [{ key: "x", description: "Again" }],
  }),
  addTasks: ({ pick }) => ({
    plan_key: "plan",
    tasks: [{ key: "w", description: "w", parent: pick([undefined, "x"]) }],
  }),
  removeTask: ({ pick }) => ({ key: pick(TASKS) }),
  addDependency: ({ pick }) => ({ key: pick(TASKS), depends_on: pick(TASKS) }),
  removeDependency: () => ({ key: "plan/z", depends_on: "y" }),
  updateTaskStatus: ({ pick }) => ({ key: pick(TASKS), status: pick(["completed", "failed", "running"]) }),
  claimTask: () => ({ plan_key: "plan" }),
  renewClaim: ({ claims }) => claims.at(-1),
  releaseTask: ({ claims }) => claims.at(-1),
  finishTask: ({ claims, pick }) => ({ ...claims.at(-1), status: pick(["completed", "failed"]), result: 1 }),
  createThread: () => ({ title: "Another" }),
  saveMessages: ({ threads, pick }) => ({
    thread_id: pick(threads),
    messages: [
      { role: "user", content: "Early", created_at: pick([undefined, "2020-01-01T00:00:00Z"]) },
      { id: pick(["m1", "m3", "m4"]), role: "system", content: "m1" },
    ],
  }),
  callMemoryTool: ({ pick, id }) => ({
    user,
    session,
    ...pick([
      { op: "record", scope: "user", key: "a", content: "Recorded" },
      { op: "record", scope: "context", content: "In this session" },
      { op: "forget", scope: "user", id },
    ]),
  }),
  saveTurn: ({ pick }) => ({
    user,
    session,
    messages: [{ role: "user", content: pick(["I live in Oslo.", "I keep no pets. I am vegan."]) }],
  }),
  addMem0Memories: ({ pick }) => ({
    user_id: user,
    run_id: pick([undefined, session]),
    messages: [{ role: "user", text: "Said" }],
  }),
  updateMem0Memories: ({ id }) => ({ memories: [{ id, text: "Updated" }] }),
  deleteMem0Memories: ({ id }) => ({ ids: [id] }),
  clearMem0Memories: () => ({ filters: { user_id: user, keywords: "Oslo" } }),
  deleteMem0Entity: () => ({ type: "run", name: session }),
  putSession: () => ({ user, session }),
  keepForUser: ({ fact }) => ({ user, session, id: fact }),
  deleteMessages: ({ threads }) => ({ thread_id: threads[0], ids: ["m1"] }),
  deleteThread: ({ threads }) => ({ thread_id: threads[0] }),
  deleteSession: () => ({ user, session }),
  eraseUser: () => ({ user }),
};
const ALWAYS_REFUSED = ["captureTurn", "deleteMessages", "deleteThread", "deleteSession", "eraseUser"];
const NEEDS_A_MODEL = ["extractFacts", "proposeSettlements"];
const NEEDS_A_CLAIM = ["renewClaim", "releaseTask", "finishTask"];

const IMPORTED = [
  { key: "a", value: "Imported over" },
  { key: "imported", value: "Imported", document_id: "doc" },
];

/** Makes one change, and says whether it was taken. */
async function play(world, { agent, token }, name, choices) {
  const left = [...choices];
  const pick = (options) => options[(left.pop() ?? 0) % options.length];
  const { bank, ids } = world;
  const key = pick(KEYS);
  clock.advance(10);
  try {
    if (name === "import") {
      const file = IMPORTED.map((record) => JSON.stringify(record)).join("\n");
      await transferClient(cairn, { type: "key", token }, bank).load(file);
      return true;
    }
    if (NEEDS_A_CLAIM.includes(name) && world.claims.length === 0)
      await play(world, { agent }, "claimTask", []);
    const input = INPUTS[name]({ ...world, key, id: ids[key], pick });
    const reply = await agent[name]({ ...(contract[name].input.shape.bank && { bank }), ...input });
    if (name === "createThread") world.threads.push(reply.id);
    if (name === "claimTask" && reply.task)
      world.claims.push({ key: reply.task.key, claim_id: reply.task.claim_id });
    return true;
  } catch (error) {
    if (!(error.status < 500)) throw error;
    return error.status === 202;
  }
}

/** All that the banks hold, but for versions' numbers and authors. Of archived memories, only those of `known`. */
async function contentsOf({ owner, bank, sessionBank }, known) {
  const memories = {};
  const links = [];
  for (const each of [bank, sessionBank]) {
    for (const memory of (await owner.listMemories({ bank: each, scope: "all", limit: 200 })).memories) {
      const { version, author, written_at, updated_at, ...held } = memory;
      if (!known || known[memory.id] || !memory.is_archived || memory.status) memories[memory.id] = held;
    }
  }
  for (const { id, bank_id } of Object.values(memories))
    links.push(...(await owner.listLinks({ bank: bank_id, id })).links.map((link) => JSON.stringify(link)));
  const threads = [];
  for (const { updated_at, ...thread } of (await owner.listThreads({ bank })).threads)
    threads.push({ ...thread, ...(await owner.listMessages({ bank, thread_id: thread.id })) });
  const { id } = await owner.getBank({ bank });
  return {
    memories,
    links: [...new Set(links)].sort(),
    threads,
    checks: (await owner.listChecks({ bank })).checks,
    profile: await owner.getBankProfiles({ banks: [id] }),
    waiting: (await owner.listProposals({ bank_id: id, status: "pending" })).proposals
      .map(({ id }) => id)
      .sort(),
  };
}

async function readyIn({ owner, bank }) {
  return (await owner.listReadyTasks({ bank, plan_key: "plan" })).tasks.map(({ key }) => key);
}

test("every operation by which a default key can change something has an input here", () => {
  const allowed = Object.entries(contract).filter(
    ([, { effect, permission }]) => effect !== "read" && grants(DEFAULT_KEY.permissions, permission),
  );
  expect(Object.keys(INPUTS).sort()).toEqual(allowed.map(([name]) => name).sort());
});

test("whatever a default key does, a rollback leaves the bank as it was, and can itself be rolled back", async () => {
  const names = [...Object.keys(INPUTS), "import"];
  const taken = new Set();
  const choices = fc.noBias(fc.array(fc.nat(1000), { minLength: 8, maxLength: 8 }));
  const someMoves = fc.array(fc.tuple(fc.noBias(fc.constantFrom(...names)), choices), {
    minLength: 8,
    maxLength: 16,
  });
  const everyMove = fc
    .shuffledSubarray(names, { minLength: names.length })
    .chain((order) => fc.tuple(...order.map((name) => fc.tuple(fc.constant(name), choices))));

  async function rollsBack(moves) {
    const world = await furnish();
    const { owner, bank, sessionBank } = world;
    const key = await world.newKey(DEFAULT_KEY);
    const [before, ready, from] = [await contentsOf(world), await readyIn(world), clock().toISOString()];
    for (const [name, choices] of moves) if (await play(world, key, name, choices)) taken.add(name);
    const changed = await contentsOf(world);

    const undone = [];
    for (const each of [bank, sessionBank]) {
      const report = await owner.rollBack({ bank: each, key_id: key.id });
      expect(report).toMatchObject({ conflicts: [], unrecoverable: [], hidden: 0 });
      if (report.rollback_id) undone.push({ bank: each, request_id: report.rollback_id });
    }
    expect(await contentsOf(world, before.memories)).toEqual(before);
    expect(await readyIn(world)).toEqual(ready);
    expect((await owner.comparePast({ bank, from })).changes).toEqual([]);
    expect(await owner.rollBack({ bank, key_id: key.id })).toMatchObject({
      rollback_id: null,
      conflicts: [],
    });

    for (const rollback of undone) await owner.rollBack(rollback);
    expect(await contentsOf(world)).toEqual(changed);
  }
  const options = { seed: 20261229, endOnFailure: true };
  await fc.assert(fc.asyncProperty(someMoves, rollsBack), { ...options, numRuns: 10 });
  await fc.assert(fc.asyncProperty(everyMove, rollsBack), { ...options, numRuns: 6 });
  expect(names.filter((name) => !taken.has(name)).sort()).toEqual(
    [...ALWAYS_REFUSED, ...NEEDS_A_MODEL].sort(),
  );
}, 180_000);
