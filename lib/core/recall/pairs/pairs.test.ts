import { afterAll, beforeAll, expect, test } from "vitest";
import type { InputOf } from "@/lib/contract";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { freshBank } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { drainJobs } from "@/lib/testing/drain-jobs";
import { transferClient } from "@/lib/testing/transfer";
import { startRebuilds } from "../text-index/rebuild";

type Write = InputOf<"writeMemories">["memories"][number];

let cairn: Cairn;
beforeAll(async () => {
  cairn = await openTestCairn();
});
afterAll(() => cairn.close());

/** A project's bank in which these memories were written a day apart, in this order. */
async function history(memories: Record<string, string | Write>) {
  const fixture = await freshBank({ cairn, name: "project-shop" });
  const { owner, bank } = fixture;
  const writes = Object.entries(memories).map(([key, memory], day) => ({
    key,
    memory_at: new Date(Date.UTC(2025, 0, day + 1)).toISOString(),
    ...(typeof memory === "string" ? { value: memory } : memory),
  }));
  if (writes.length > 0) await owner.writeMemories({ bank, memories: writes });
  await drainJobs(cairn);
  async function listed(client = owner) {
    await drainJobs(cairn);
    return (await client.listConflicts({ bank })).pairs
      .map(({ older, newer }) => `${older.key} ${newer.key}`)
      .sort();
  }
  /** Each key, with the one that outdates it. */
  async function recalled(query: string, more: InputOf<"recall"> = {}, client = owner) {
    const { results } = await client.recall({ banks: [bank], query, ...more });
    return results.map(({ key, outdated_by }) => (outdated_by ? `${key}<${outdated_by}` : key));
  }
  const side = async (key: string) => ({ id: (await owner.getMemoryByKey({ bank, key })).id });
  return { ...fixture, listed, recalled, side };
}

const NODE = { a: "Node version is 18, pinned in .nvmrc", b: "Node version is 22, pinned in .nvmrc" };
const MANAGERS = { a: "The project uses npm as its package manager", b: "Switched to pnpm workspaces" };

test("the later fact is brought along with no word of the query, and the earlier is marked", async () => {
  const { owner, bank, recalled, listed } = await history({ ...MANAGERS, c: "Icons come from Lucide" });
  expect(await recalled("Which package manager?")).toEqual(["b", "a<b"]);
  expect(await recalled("Which package manager?", { limit: 1 })).toEqual(["b"]);
  expect(await listed()).toEqual(["a b"]);

  const { trace_id, block } = await owner.recall({ banks: [bank], query: "Which package manager?" });
  expect(block).toMatch(/pnpm workspaces[\s\S]*uses npm/);
  const [first, second] = (await owner.getTrace({ id: trace_id! })).entries;
  expect(first.signals.newer).toBeGreaterThan(0);
  expect([first.is_outdated, second.is_outdated]).toEqual([undefined, true]);
});

test("a successor comes before the one who left", async () => {
  const { recalled } = await history({
    a: "Tom owns the payments module; ask him to review",
    b: "Tom left the company; Priya now looks after payments",
  });
  expect(await recalled("Who reviews payments?")).toEqual(["b", "a<b"]);
});

test("a question about the past gets the past", async () => {
  const { recalled } = await history(MANAGERS);
  expect(await recalled("Which package manager did we use originally?")).toEqual(["a<b", "b"]);
  expect(await recalled("What did we have before pnpm?")).toEqual(["a<b", "b"]);
  expect(await recalled("Which package manager?", { before: "2025-01-01T12:00:00Z" })).toEqual(["a"]);
  expect(await recalled("Which package manager do I install before committing?")).toEqual(["b", "a<b"]);
});

test("a chain leads to its end, and a fact that has come back is not outdated", async () => {
  const chain = await history({
    a: "Errors are sent to Rollbar",
    b: "Replaced Rollbar with Honeycomb",
    c: "Replaced Honeycomb with Axiom",
  });
  expect(await chain.recalled("Where are errors sent?")).toEqual(["c", "b<c", "a<c"]);
  const back = await history({ a: "We use npm", b: "We use pnpm", c: "We use npm" });
  expect(await back.recalled("Do we use npm or pnpm?")).toEqual(["c", "b<c", "a"]);
});

test("every copy of an outdated fact is marked, however many there are", async () => {
  const copies = Object.fromEntries(Array.from({ length: 18 }, (_, n) => [`n${n}`, NODE.a]));
  const [first, ...rest] = await (await history({ ...copies, b: NODE.b })).recalled("Node version 18");
  expect([first, rest.length, rest.every((key) => key.endsWith("<b"))]).toEqual(["b", 18, true]);
});

test("the time of a fact decides which is newer, and at one time the order or the wording does", async () => {
  const late = await history({ a: { value: NODE.a, memory_at: "2026-01-01T00:00:00Z" }, b: NODE.b });
  expect(await late.listed()).toEqual(["b a"]);
  const memory_at = "2025-05-05T00:00:00Z";
  const at = (value: string) => ({ value, memory_at });
  const same = await history({ a: at(NODE.a), b: at(NODE.b), d: at(MANAGERS.b), c: at(MANAGERS.a) });
  expect(await same.listed()).toEqual(["a b", "c d"]);
});

test("nothing crosses a branch, or reaches a caller who may not read it", async () => {
  const on = (branch: string, value: string) => ({ value, tags: [`branch:${branch}`, "scope:branch"] });
  const { recalled, listed } = await history({
    a: NODE.a,
    b: on("next", NODE.b),
    c: on("lts", "Node version is 20, pinned in .nvmrc"),
  });
  expect(await recalled("Node version")).toEqual(["a"]);
  expect(await recalled("Node version", { tags: ["branch:next"] })).toEqual(["b", "a<b"]);
  expect(await listed()).toEqual([]);

  const secret = await history({ a: MANAGERS.a, b: { value: MANAGERS.b, is_sensitive: true } });
  const { agent } = await secret.newKey();
  expect(await secret.recalled("package manager", {}, agent)).toEqual(["a"]);
  expect([await secret.listed(agent), await secret.listed()]).toEqual([[], ["a b"]]);
});

test("the parts of a chat or a file are not paired, but what is saved singly is", async () => {
  const { owner, bank, listed } = await history({
    a: { value: NODE.a, document_id: "chat" },
    b: { value: NODE.b, document_id: "chat" },
    c: { value: "The office is in Porto", document_id: "one" },
    d: { value: "The office is in Ghent", document_id: "other" },
  });
  expect(await listed()).toEqual(["c d"]);
  await owner.writeMemories({ bank, memories: [{ value: "Is it sunny there?", document_id: "other" }] });
  expect(await listed()).toEqual([]);

  const saved = [];
  for (const content of Object.values(MANAGERS))
    saved.push(await owner.remember({ banks: [bank], content, run_id: "run" }));
  expect(await listed()).toEqual([saved.map(({ key }) => key).join(" ")]);
});

test("a fact is found behind many turns that look more like it", async () => {
  const turns = Array.from({ length: 40 }, (_, n) => [`n${n}`, { value: NODE.b, document_id: "chat" }]);
  expect(await (await history({ a: NODE.a, ...Object.fromEntries(turns), b: NODE.b })).listed()).toEqual([
    "a b",
  ]);
});

test("pairs follow edits, restores, archiving, deletes and imports", async () => {
  const { owner, bank, listed, side, account } = await history(NODE);
  const { id } = await side("a");
  await owner.updateMemory({ bank, id, value: "Icons come from Lucide" });
  expect((await owner.listConflicts({ bank })).pairs).toEqual([]);
  expect(await listed()).toEqual([]);
  await owner.updateMemory({ bank, id, value: "Node version is 24, pinned in .nvmrc" });
  expect(await listed()).toEqual(["b a"]);
  await owner.updateMemory({ bank, id, is_archived: true });
  expect(await listed()).toEqual([]);

  const record = { key: "c", value: "Node version is 26, pinned in .nvmrc" };
  await transferClient(cairn, { type: "account", id: account.id }, bank).load(JSON.stringify([record]));
  expect((await owner.getBank({ bank })).pending_jobs).toBe(1);
  expect(await listed()).toEqual(["b c"]);
  await owner.updateMemory({ bank, id, is_archived: false });
  expect(await listed()).toEqual(["a c", "b a", "b c"]);
  await owner.deleteMemory({ bank, id });
  expect(await listed()).toEqual(["b c"]);
});

test("pairs are found across batches, and listed page by page", async () => {
  const limits = (size: number) =>
    Array.from({ length: 130 }, (_, n) => [`q${n}-${size}`, `The limit of queue_${n} is ${size} MB`]);
  const { owner, bank } = await history(Object.fromEntries([...limits(5), ...limits(9)]));
  const first = await owner.listConflicts({ bank });
  const second = await owner.listConflicts({ bank, cursor: first.next_cursor! });
  expect([first.total, second.next_cursor]).toEqual([130, null]);
  const pairs = [...first.pairs, ...second.pairs];
  expect(new Set(pairs.map(({ older }) => older.key)).size).toBe(130);
  expect(pairs.filter(({ older, newer }) => older.key.replace("-5", "-9") !== newer.key)).toEqual([]);
});

test.each([
  ["newer", ["b"]],
  ["older", ["a"]],
  ["both", ["a", "b"]],
] as const)("keeping %s settles a pair, and a rollback opens it again", async (keep, kept) => {
  const { owner, bank, listed, recalled, side } = await history(NODE);
  await owner.settleConflict(
    { bank, older: await side("a"), newer: await side("b"), keep },
    { runId: "triage" },
  );
  expect([await listed(), (await recalled("Node version")).sort()]).toEqual([[], kept]);
  await owner.rollBack({ bank, run_id: "triage" });
  expect((await owner.listConflicts({ bank })).pairs).toMatchObject([{ reason: "other_amount" }]);
});

test("a settled pair stays settled when either is written again, and settling respects locks", async () => {
  const { owner, bank, listed, side, newKey } = await history({
    ...NODE,
    a: { value: NODE.a, is_locked: true },
  });
  const pair = { bank, older: await side("a"), newer: await side("b") };
  await expect((await newKey()).agent.settleConflict({ ...pair, keep: "newer" })).rejects.toMatchObject({
    code: "locked",
  });
  await owner.settleConflict({ ...pair, keep: "both" });
  await owner.updateMemory({ bank, id: pair.older.id, value: NODE.a, if_version: 1 });
  expect(await listed()).toEqual([]);
  await owner.settleConflict({ ...pair, keep: "older" });
  await expect(owner.settleConflict({ ...pair, keep: "newer" })).rejects.toMatchObject({ code: "conflict" });
});

test("a change in other words is found with no model, whichever was written first", async () => {
  const [a, b] = ["Background jobs are processed by Sidekiq.", "We've moved async work over to Temporal."];
  expect(await (await history({ a, b })).recalled("What processes background jobs?")).toEqual(["b", "a<b"]);
  const backdated = await history({ b, a: { value: a, memory_at: "2020-01-01T00:00:00Z" } });
  expect(await backdated.listed()).toEqual(["a b"]);
});

test("repeats in other words are duplicates and no conflict, until a person keeps both", async () => {
  const { owner, bank, listed, side } = await history({
    a: "Our infrastructure is defined in Terraform.",
    b: "We use Terraform to manage infrastructure.",
    c: "Infrastructure is kept in Terraform.",
  });
  const duplicates = async () => {
    await drainJobs(cairn);
    return (await owner.findDuplicates({ bank })).pairs.map(({ older, newer }) =>
      [older.key, newer.key].sort(),
    );
  };
  expect([await listed(), (await duplicates()).length]).toEqual([[], 1]);
  await owner.updateMemory({ bank, ...(await side("b")), is_archived: true });
  expect(await duplicates()).toEqual([["a", "c"]]);
  await owner.settleConflict({ bank, older: await side("a"), newer: await side("c"), keep: "both" });
  expect(await duplicates()).toEqual([]);
});

test("amounts that differ by a sign or a symbol are no duplicates", async () => {
  const { owner, bank } = await history({
    a: "Threshold is -18 degrees",
    b: "Threshold is 18 degrees",
    c: "Alert when free space is > 10 GB",
    d: "Alert when free space is < 10 GB",
    e: "The monthly fee is $400",
    f: "The monthly fee is €400",
  });
  expect((await owner.findDuplicates({ bank })).pairs).toEqual([]);
});

test("a fact is found behind many copies of one that looks more like it", async () => {
  const copies = Array.from({ length: 25 }, (_, n) => [
    `n${n}`,
    "Check the Node version pinned in .nvmrc, 22",
  ]);
  const { listed } = await history({ a: NODE.a, ...Object.fromEntries(copies), b: NODE.b });
  expect(await listed()).toContain("a b");
});

test("what is retained singly, or recorded by the memory tool, is paired", async () => {
  const { owner, bank, listed } = await history({});
  for (const [n, text] of Object.values(NODE).entries())
    await owner.writeDocuments({ bank, items: [{ text, document_id: `item-${n}` }] });
  expect(await listed()).toHaveLength(1);

  for (const content of ["User lives in Austin.", "User just moved to Denver."])
    await owner.callMemoryTool({ user: "ada", session: "chat", op: "record", scope: "user", content });
  await drainJobs(cairn);
  expect((await owner.listConflicts({ bank: "user-ada" })).pairs).toMatchObject([
    { older: { excerpt: "User lives in Austin." } },
  ]);
});

test("memories are paired while their index is being rebuilt", async () => {
  const { owner, bank, listed } = await history({});
  await owner.writeMemories({ bank, memories: Object.entries(NODE).map(([key, value]) => ({ key, value })) });
  await cairn.database.pool.query("update passages set tokenizer = 1 where bank_id = $1", [bank]);
  await startRebuilds(cairn);
  expect(await listed()).toEqual(["a b"]);
});

test("a memory that becomes sensitive or is deleted shows through no pair", async () => {
  const { owner, bank, listed, recalled, side, newKey } = await history(MANAGERS);
  const { agent } = await newKey();
  const b = await side("b");
  await owner.updateMemory({ bank, ...b, is_sensitive: true });
  expect([await listed(agent), await recalled("package manager", {}, agent)]).toEqual([[], ["a"]]);
  expect(JSON.stringify(await agent.remember({ banks: [bank], content: "Switched to yarn" }))).not.toContain(
    "pnpm",
  );
  await owner.deleteMemory({ bank, ...b });
  await drainJobs(cairn);
  const seen = [
    await owner.listConflicts({ bank }),
    await owner.recall({ banks: [bank], query: "package manager" }),
  ];
  expect(JSON.stringify(seen)).not.toContain("pnpm");
});
