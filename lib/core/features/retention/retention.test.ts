import { afterAll, beforeAll, expect, test } from "vitest";
import { upkeep } from "@/lib/core/kernel/jobs/upkeep";
import { freshBank, manualClock } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { drainJobs } from "@/lib/testing/drain-jobs";
import { columnsHolding } from "@/lib/testing/find-text";
import { expirySweep, rulesSweep } from "./jobs";

const DAY = 24 * 3_600_000;
const clock = manualClock();
let cairn;

beforeAll(async () => {
  cairn = await openTestCairn({ clock });
});
afterAll(() => cairn.close());

async function sweep() {
  for (const job of [upkeep, expirySweep, rulesSweep])
    await job.run(cairn, { signal: new AbortController().signal });
  expect((await drainJobs(cairn)).failed).toBe(0);
}

async function activeKeys(owner, bank) {
  return (await owner.listMemories({ bank, sort: "key", order: "asc" })).memories.map(({ key }) => key);
}

function labels({ effects }, effect) {
  return effects
    .find((listed) => listed.effect === effect)
    .items.map(({ label }) => label)
    .sort();
}

test("by default only a memory with a TTL is ever deleted", async () => {
  const { owner, bank } = await freshBank({ cairn });
  await owner.putSession({ user: "alice", session: "s1" });
  const { id } = await owner.putMemory({ bank, key: "kept", value: 1, tier: "working" });
  await owner.putMemory({ bank, key: "kept", value: 2 });
  await owner.putMemory({ bank, key: "brief", value: "mayfly", ttl_ms: 1_000 });
  clock.advance(3_650 * DAY);
  await sweep();
  expect(await activeKeys(owner, bank)).toEqual(["kept"]);
  expect((await owner.listVersions({ bank, id })).versions).toHaveLength(1);
  expect((await owner.listSessions({ user: "alice" })).sessions).toHaveLength(1);
  expect(await columnsHolding(cairn, "mayfly")).toEqual([]);
  expect((await owner.listRetentionRuns({ bank })).runs).toMatchObject([
    { processor: "expiry", counts: { memories_expired: 1 } },
  ]);
});

test("a preview changes nothing and lists exactly what the run then archives", async () => {
  const { owner, bank } = await freshBank({ cairn });
  const memories = [
    { key: "old-working", tier: "working" },
    { key: "locked", tier: "working", is_locked: true },
    { key: "permanent", tier: "working", retention_policy: "permanent" },
    { key: "open-task", tier: "working", status: "running" },
    { key: "unused" },
    { key: "recalled", value: "heron" },
    { key: "longterm", tier: "longterm" },
  ];
  await owner.writeMemories({ bank, memories: memories.map((memory) => ({ value: "x", ...memory })) });
  clock.advance(20 * DAY);
  await owner.recall({ banks: [bank], query: "heron" });
  clock.advance(11 * DAY);
  await owner.putMemory({ bank, key: "new-working", value: "x", tier: "working" });

  const rules = { working_age_days: 7, contextual_idle_days: 30 };
  expect(labels(await owner.previewRetention({ bank, rules }), "archive_memories")).toEqual([
    "old-working",
    "unused",
  ]);
  await sweep();
  expect(await activeKeys(owner, bank)).toHaveLength(8);

  await owner.setRetention({ bank, rules });
  await sweep();
  await sweep();
  expect(await activeKeys(owner, bank)).toEqual([
    "locked",
    "longterm",
    "new-working",
    "open-task",
    "permanent",
    "recalled",
  ]);
  expect(await owner.getMemoryByKey({ bank, key: "unused" })).toMatchObject({ is_archived: true });
  expect((await owner.listRetentionRuns({ bank })).runs).toMatchObject([
    { processor: "rules", counts: { memories_archived: 2 } },
  ]);
});

test("the account's default covers its banks without rules of their own, and no one else's", async () => {
  const { owner, bank, newKey } = await freshBank({ cairn });
  const stranger = await freshBank({ cairn });
  for (const name of [bank, "exempt"])
    await owner.putMemory({ bank: name, key: name === bank ? "covered" : "k", value: 1 });
  await stranger.owner.putMemory({ bank: stranger.bank, key: "k", value: 1 });
  await owner.setRetention({ bank: "exempt", rules: {} });
  clock.advance(2 * DAY);

  const rules = { contextual_age_days: 1 };
  expect(labels(await owner.previewDefaultRetention({ rules }), "archive_memories")).toEqual(["covered"]);
  const { agent: limited } = await newKey({ permissions: ["bank:manage"], banks: [bank] });
  await expect(limited.setDefaultRetention({ rules })).rejects.toMatchObject({ code: "forbidden" });
  await owner.setDefaultRetention({ rules });
  await sweep();
  expect(await owner.getRetention({ bank })).toMatchObject({ source: "account", rules });
  expect([
    await activeKeys(owner, bank),
    await activeKeys(owner, "exempt"),
    await activeKeys(stranger.owner, stranger.bank),
  ]).toEqual([[], ["k"], ["k"]]);
});

test("idle sessions, old versions and old traces go, and loading a session keeps it", async () => {
  const { owner } = await freshBank({ cairn });
  const [user, bank] = ["alice", "user-alice"];
  for (const session of ["idle", "busy"]) {
    await owner.putSession({ user, session });
    await owner.callMemoryTool({
      user,
      session,
      op: "record",
      scope: "context",
      content: `${session}-walrus`,
    });
  }
  const { id } = await owner.putMemory({ bank, key: "k", value: 1 });
  await owner.putMemory({ bank, key: "k", value: 2 });
  clock.advance(31 * DAY);
  await owner.putMemory({ bank, key: "k", value: 3 });
  await owner.loadContext({ user, session: "busy" });

  const rules = { session_idle_days: 30, version_days: 30 };
  const preview = await owner.previewRetention({ bank, rules });
  expect([labels(preview, "delete_sessions"), labels(preview, "delete_versions")]).toEqual([
    ["alice / idle"],
    ["k, version 1"],
  ]);
  await owner.setRetention({ bank, rules });
  await owner.runRetention({ bank });
  await drainJobs(cairn);
  expect((await owner.listSessions({ user })).sessions).toMatchObject([{ session: "busy", facts: 1 }]);
  expect(await columnsHolding(cairn, "idle-walrus")).toEqual([]);
  expect((await owner.listVersions({ bank, id })).versions).toMatchObject([{ value: 2 }]);
  expect((await owner.listTraceSteps({ user, session: "busy" })).steps).toMatchObject([{ type: "recall" }]);
});

test("the token limit drops the oldest messages of each thread", async () => {
  const { owner, bank } = await freshBank({ cairn });
  const { id: thread_id } = await owner.createThread({ bank });
  await owner.saveMessages({
    bank,
    thread_id,
    messages: ["aaaaaa", "bbbbbb", "cccccc"].map((content) => ({ role: "user", content })),
  });
  await expect(owner.runRetention({ bank, processor: "token_limit" })).rejects.toMatchObject({
    code: "invalid_input",
  });
  await owner.runRetention({ bank, processor: "token_limit", max_tokens: 4 });
  await drainJobs(cairn);
  expect((await owner.listMessages({ bank, thread_id })).messages).toMatchObject([
    { content: "bbbbbb", position: 1 },
    { content: "cccccc", position: 2 },
  ]);
});

test("with no model, a summary is the key sentences, and says so", async () => {
  const { owner, bank } = await freshBank({ cairn });
  const { id: thread_id } = await owner.createThread({ bank });
  const chatter = Array.from(
    { length: 1_200 },
    (_, turn) => `That sounds fine to me. Thanks for checking item${turn % 300}x.`,
  );
  chatter[7] = "Hello there. I always prefer trains to planes.";
  chatter[1_100] = "We decided to ship the billing service on 3 March.";
  const messages = chatter.map((content) => ({ role: "user", content }));
  for (const part of [messages.slice(0, 600), messages.slice(600)])
    await owner.saveMessages({ bank, thread_id, messages: part });
  await owner.setRetention({ bank, rules: { summarize_after_messages: 100 } });
  await sweep();

  const [summary, ...rest] = (await owner.listMessages({ bank, thread_id })).messages;
  expect(rest.map(({ content }) => content)).toEqual(chatter.slice(-2));
  expect(summary).toMatchObject({ role: "system", metadata: { summary_method: "key_sentences" } });
  expect(summary.content.text).toMatch(
    /user: I always prefer trains to planes\.[\s\S]*ship the billing service/,
  );
  expect(summary.content.text.length).toBeLessThanOrEqual(2_000);
  expect((await owner.listRetentionRuns({ bank })).runs).toMatchObject([
    { method: "key_sentences", error: null },
  ]);
});

test("a rule on days unused spares what agents read by key, by id or as context", async () => {
  const { owner, newKey, bank } = await freshBank({ cairn });
  const { agent } = await newKey();
  const keys = ["by-id", "by-key", "context", "entry", "fact", "unread"];
  const { memories } = await owner.writeMemories({
    bank,
    memories: keys.map((key) => ({ key, value: 1, tags: [key] })),
  });
  clock.advance(20 * DAY);
  await agent.getMemory({ bank, id: memories[0].id });
  await agent.getMemoryByKey({ bank, key: "by-key" });
  await agent.getMemoryContext({ bank, tags_filter: ["context"], expand_keys: ["context"] });
  await agent.searchEntries({ bank, key: "entry" });
  await agent.getFact({ bank, key: "fact" });
  await owner.getMemoryByKey({ bank, key: "unread" });
  clock.advance(20 * DAY);
  await owner.setRetention({ bank, rules: { contextual_idle_days: 30 } });
  await owner.runRetention({ bank });
  await sweep();
  expect(await activeKeys(owner, bank)).toEqual(keys.slice(0, -1));
});

test("a rule on idle sessions spares one with a locked or permanent memory", async () => {
  const { owner } = await freshBank({ cairn });
  const kinds = {
    locked: { is_locked: true },
    permanent: { retention_policy: "permanent" as const },
    plain: {},
  };
  for (const [session, fields] of Object.entries(kinds)) {
    const { bank_id } = await owner.putSession({ user: "ida", session });
    await owner.putMemory({ bank: bank_id, key: "k", value: 1, ...fields });
  }
  await owner.setRetention({ bank: "user-ida", rules: { session_idle_days: 7 } });
  clock.advance(8 * DAY);
  await sweep();
  const { sessions } = await owner.listSessions({ user: "ida" });
  expect(sessions.map(({ session }) => session).sort()).toEqual(["locked", "permanent"]);
});

test("a limit on tokens drops old messages, but not the summary of earlier ones", async () => {
  const { owner, bank } = await freshBank({ cairn });
  const { id: thread_id } = await owner.createThread({ bank });
  const summary = { id: "summary", role: "system", content: { type: "summary", text: "Likes tea." } };
  const said = ["old", "new"].map((id) => ({ id, role: "user", content: "x".repeat(300) }));
  await owner.saveMessages({ bank, thread_id, messages: [summary, ...said] });
  await owner.setRetention({ bank, rules: { thread_max_tokens: 100 } });
  await sweep();
  expect((await owner.listMessages({ bank, thread_id })).messages.map(({ id }) => id)).toEqual([
    "summary",
    "new",
  ]);
});
