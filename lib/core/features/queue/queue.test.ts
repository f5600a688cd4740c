import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { JOBS } from "@/lib/core/assemble/jobs";
import { defineJob } from "@/lib/core/kernel/jobs/define";
import { enqueueFor } from "@/lib/core/kernel/jobs/enqueue";
import { freshAccount, freshBank, sharedCairn, testClient } from "@/lib/testing";
import { drainJobs } from "@/lib/testing/drain-jobs";
import { columnsHolding } from "@/lib/testing/find-text";
import { countUseJob } from "./hourly-use";
import { resumeSurveys } from "./survey";

const TOKEN = `ghp_${"q7".repeat(18)}`;
const attempt = { signal: new AbortController().signal };
const TEXTS = [
  "The upload limit is 10 MB.",
  "The upload limit is 25 MB.",
  "The tracking page is cached by Cloudflare.",
  "Cloudflare caches the tracking page.",
  "Tests passed.",
];

async function kindsIn(client, input = {}) {
  await drainJobs(await sharedCairn());
  return (await client.listQueue(input)).items.map(({ kind }) => kind);
}

/** One item of each kind that a bank's contents can raise. */
async function fill({ owner, newKey }, bank) {
  const { agent } = await newKey();
  await owner.putMemory({ bank, key: "city", value: "Oslo", is_locked: true });
  await agent.writeMemories({ bank, memories: [{ key: "city", value: "Lima" }] });
  for (const value of [...TEXTS, `CI signs in with ${TOKEN}`])
    await agent.writeMemories({ bank, memories: [{ value }] });
  await owner.createTaskGraph({
    bank,
    plan_key: "p",
    plan_summary: "Ship",
    tasks: [{ key: "t", description: "Pack" }],
  });
  await owner.putMemory({ bank, key: "p/t", status: "failed" });
}

test("the queue spans banks, worst first, and takes only held changes and credentials from an end user's", async () => {
  const fixture = await freshAccount();
  const { owner, cairn } = fixture;
  for (const bank of ["user-bob", "project-a"]) await fill(fixture, bank);
  await owner.writeMemories({
    bank: "conversations-of-project-a",
    memories: [...TEXTS, TOKEN].map((value) => ({ value })),
  });
  const failing = defineJob({
    name: "fails",
    label: "Fails",
    retries: 0,
    run: () => Promise.reject(new Error("No disk")),
  });
  await enqueueFor(cairn, failing, (await owner.getBank({ bank: "project-a" })).id, {});
  await drainJobs(cairn, [...JOBS, failing]);

  const { items, counts } = await owner.listQueue();
  expect(items.map(({ kind, bank_name }) => `${kind} ${bank_name}`)).toEqual([
    "held user-bob",
    "held project-a",
    "conflict project-a",
    "credential user-bob",
    "credential project-a",
    "repeat project-a",
    "junk project-a",
    "task project-a",
    "job project-a",
  ]);
  expect(JSON.stringify(items)).not.toContain(TOKEN);
  expect(await owner.countQueue()).toEqual({ counts });
  expect(await owner.listQueue({ kind: "junk" })).toMatchObject({
    items: [{ memory: { excerpt: "Tests passed." } }],
    counts,
  });
  expect(await kindsIn(owner, { limit: 3 })).toEqual(["held", "held", "conflict"]);
  expect(await kindsIn(owner, { bank: "user-bob" })).toEqual([
    "held",
    "conflict",
    "credential",
    "repeat",
    "junk",
    "task",
  ]);
  expect(await kindsIn((await freshAccount()).owner)).toEqual([]);
  await owner.discardJobs({ ids: [items.at(-1).id] });
});

test("a reader sees a bank's findings there alone, and a writer has them on Home", async () => {
  const fixture = await freshBank();
  const { owner, bank } = fixture;
  await fill(fixture, bank);
  const other = await freshAccount();
  await owner.shareBank({ bank, email: other.account.email, role: "reader" });
  expect(await kindsIn(other.owner)).toEqual([]);
  expect(await kindsIn(other.owner, { bank })).toEqual(["conflict", "credential", "repeat", "junk", "task"]);
  expect((await other.owner.listQueue({ bank })).can_settle).toBe(false);
  await owner.shareBank({ bank, email: other.account.email, role: "writer" });
  expect(await kindsIn(other.owner)).toHaveLength(6);
});

test("a settled item leaves at once, and a rollback brings it back at once", async () => {
  const fixture = await freshBank();
  const { owner, bank, cairn, account } = fixture;
  await fill(fixture, bank);
  const all = await kindsIn(owner);
  const [, conflict, credential, repeat, junk, task] = (await owner.listQueue()).items;
  const sides = ({ older, newer }) => ({ bank, older: { id: older.id }, newer: { id: newer.id } });
  const ways = [
    ["conflict", "settleConflict", { ...sides(conflict), keep: "newer" }],
    ["repeat", "settleConflict", { ...sides(repeat), keep: "both" }],
    ["repeat", "mergeDuplicates", { bank, keep: { id: repeat.older.id }, archive: { id: repeat.newer.id } }],
    ["junk", "updateMemory", { bank, id: junk.memory.id, is_archived: true }],
    ["junk", "updateMemory", { bank, id: junk.memory.id, value: "Tests need Docker." }],
    ["task", "updateMemory", { bank, id: task.memory.id, status: "pending" }],
    ...[credential, junk, task].map(({ kind, finding_id }) => [kind, "dismissFinding", { bank, finding_id }]),
  ];
  const listed = async () => (await owner.listQueue()).items.map(({ kind }) => kind);
  // Dismissals go first, since a task's finding is of one version.
  for (const [kind, name, input] of ways.reverse()) {
    const requestId = crypto.randomUUID();
    await testClient(cairn, { type: "account", id: account.id }, { requestId })[name](input);
    expect(await listed(), name).toEqual(all.filter((other) => other !== kind));
    await owner.rollBack({ bank, request_id: requestId });
    expect(await listed(), name).toEqual(all);
  }
});

test("sensitive and deleted memories show in nothing", async () => {
  const { owner, bank, newKey, cairn } = await freshBank();
  const token = `ghp_${"z3".repeat(18)}`;
  const { agent } = await newKey({ permissions: ["memory:read", "memory:write", "memory:review"] });
  const { memories } = await agent.writeMemories({
    bank,
    memories: [...TEXTS, token].map((value) => ({ value })),
  });
  const ids = memories.map(({ id }) => id);
  await owner.updateMemories({ bank, memories: ids.map((id) => ({ id, is_sensitive: true })) });
  expect(await kindsIn(owner)).toEqual(["conflict", "credential", "repeat", "junk"]);
  const { items, counts } = await agent.listQueue();
  expect([items, Math.max(...Object.values(counts))]).toEqual([[], 0]);

  const { finding_id } = (await owner.listQueue({ kind: "credential" })).items[0];
  await owner.deleteMemories({ bank, ids });
  expect(await kindsIn(owner)).toEqual([]);
  expect((await owner.listLearned()).memories).toEqual([]);
  expect(await columnsHolding(cairn, finding_id)).toEqual([]);
});

test("a credential is found in history, a thread and a proposal, until it is scrubbed", async () => {
  const { owner, bank, newKey } = await freshBank();
  await owner.putMemory({ bank, key: "ci", value: TOKEN });
  await owner.putMemory({ bank, key: "ci", value: "See the vault" });
  expect(await kindsIn(owner)).toEqual(["credential"]);
  const thread = await owner.createThread({ bank });
  await owner.saveMessages({
    bank,
    thread_id: thread.id,
    messages: [{ role: "user", content: `ghp_${"b2".repeat(18)}` }],
  });
  const { agent } = await newKey({ permissions: ["memory:propose"] });
  await agent.writeMemories({ bank, memories: [{ value: `ghp_${"c3".repeat(18)}` }] });
  await kindsIn(owner);

  const { items } = await owner.listQueue({ kind: "credential" });
  expect(items.map(({ source }) => source)).toEqual(["memory", "thread", "proposal"]);
  expect((await owner.findCredentials({ bank, id: thread.id })).findings).toMatchObject([
    { finding_id: items[1].finding_id },
  ]);
  for (const { source, source_id } of items) await owner.scrubCredentials({ bank, source, id: source_id });
  expect((await owner.listQueue()).counts.credential).toBe(0);
  expect(await kindsIn(owner)).toEqual(["held"]);
});

test("junk and credentials that were stored before an upgrade are found", async () => {
  const { owner, bank, cairn } = await freshBank();
  await owner.writeMemories({
    bank,
    memories: [{ value: "ok" }, { key: "deploy-status", value: "ok" }, { value: TOKEN }],
  });
  await drainJobs(cairn);
  // As the migration leaves a bank.
  for (const table of ["junk_memories", "found_credentials"])
    await cairn.database.db.execute(sql`delete from ${sql.raw(table)} where bank_id = ${bank}`);
  await cairn.database.db.execute(sql`insert into pending_surveys (bank_id) values (${bank})`);
  await resumeSurveys.run(cairn, attempt);
  await drainJobs(cairn);
  expect((await owner.listQueue()).counts).toMatchObject({ credential: 1, junk: 1 });
});

test("a task is stuck once its claim has long run out, and not after its plan is archived", async () => {
  const { owner, bank, cairn } = await freshBank();
  const age = (minutes) =>
    cairn.database.db.execute(
      sql`update task_states set lease_expires_at = now() - make_interval(mins => ${minutes}) where bank_id = ${bank} and key = 'p/t'`,
    );
  const tasks = [
    { key: "group", description: "Ship" },
    { key: "t", description: "Pack", parent: "group" },
  ];
  await owner.createTaskGraph({ bank, plan_key: "p", plan_summary: "Ship", tasks });
  await owner.claimTask({ bank, plan_key: "p", worker: "robin", lease_seconds: 60 });
  await age(1);
  expect(await kindsIn(owner)).toEqual([]);
  await age(60);
  expect((await owner.listQueue()).items).toMatchObject([
    { plan_key: "p", explanation: expect.stringContaining("robin") },
  ]);
  await owner.putMemory({ bank, key: "p", is_archived: true });
  expect(await kindsIn(owner)).toEqual([]);
});

test("what agents learned leaves out people's writes, junk, end users and captured turns", async () => {
  const { owner, bank, newKey } = await freshBank();
  const { agent } = await newKey();
  await owner.putMemory({ bank, key: "mine", value: "Typed by hand" });
  for (const content of ["Deploys need a tag.", "ok", "Labels are 4 by 6 inches."])
    await agent.remember({ banks: [bank], content, run_id: "run-1" });
  for (const other of ["user-bob", "conversations-of-notes"])
    await agent.putMemory({ bank: other, key: "k", value: "Is tall" });
  expect((await owner.listLearned()).memories).toMatchObject([
    { excerpt: "Labels are 4 by 6 inches.", run_id: "run-1", bank_name: "notes" },
    { excerpt: "Deploys need a tag." },
  ]);
});

test("use is counted once, before and after it is stored, and only for those who can see it", async () => {
  const { owner, bank, cairn } = await freshBank();
  const [reader, stranger] = [await freshAccount(), await freshAccount()];
  await owner.shareBank({ bank, email: reader.account.email, role: "reader" });
  const second = (await owner.createBank({ name: "second" })).id;
  async function totals(client) {
    const { hours } = await client.summarizeUse();
    return ["writes", "recalls", "empty_recalls"].map((field) =>
      hours.reduce((sum, hour) => sum + hour[field], 0),
    );
  }
  for (const round of [1, 2]) {
    await owner.putMemory({ bank, key: "city", value: "Lives in Oslo" });
    await owner.recall({ banks: [bank, second], query: "Oslo" });
    await reader.owner.recall({ banks: [bank], query: "zebra" });
    const expected = [
      [round, 2 * round, round],
      [round, round, round],
      [0, 0, 0],
    ];
    const seen = async () => [await totals(owner), await totals(reader.owner), await totals(stranger.owner)];
    expect(await seen()).toEqual(expected);
    await countUseJob.run(cairn, attempt);
    expect(await seen()).toEqual(expected);
  }
});
