import { afterAll, beforeAll, expect, test } from "vitest";
import { manualClock } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { freshPlan, task } from "@/lib/testing/plans";

const clock = manualClock();
let cairn;
beforeAll(async () => {
  cairn = await openTestCairn({ clock });
});
afterAll(() => cairn.close());

async function working(tasks) {
  const fixture = await freshPlan(tasks, { cairn });
  const { agent } = await fixture.newKey();
  const claim = (more = {}) => agent.claimTask({ ...fixture.inPlan, lease_seconds: 60, ...more });
  const held = ({ task: { key, claim_id } }) => ({ bank: fixture.bank, key, claim_id });
  return { ...fixture, agent, claim, held };
}

test("ten claims of one ready task have one winner", async () => {
  const { claim } = await working([task("only")]);
  const claims = await Promise.all(Array.from({ length: 10 }, () => claim()));
  expect(claims.map(({ state }) => state).sort()).toEqual(["claimed", ...Array(9).fill("waiting")]);
  await expect(claim({ key: "p/only" })).rejects.toThrow(/"agent" holds it until/);
});

test("tasks are handed out by priority once their dependencies complete, with those results", async () => {
  const { agent, claim, held, get } = await working([
    task("last", ["a", "urgent"]),
    task("a"),
    task("urgent", [], { priority: 90 }),
  ]);
  const [urgent, a] = [await claim(), await claim({ worker: "ana" })];
  expect([urgent.task.key, a.task.key, (await get("a")).status]).toEqual(["p/urgent", "p/a", "running"]);
  await agent.finishTask({ ...held(a), result: { rows: 3 }, summary: "Three rows" });
  await expect(claim({ key: "p/last" })).rejects.toThrow(/dependencies of "p\/last"/);
  await agent.finishTask(held(urgent));

  const last = await claim();
  expect(last.task.inputs).toEqual([
    { key: "p/a", summary: "Three rows", result: { rows: 3 } },
    { key: "p/urgent", summary: null, result: null },
  ]);
  expect((await agent.finishTask(held(last))).parent_auto_completed).toBe(true);
  expect(await claim()).toEqual({ state: "completed", task: null });
});

test("a lease can be renewed, frees the task when it runs out, and fences out its worker", async () => {
  const { agent, claim, held, get, ready, inPlan } = await working([task("a")]);
  const first = await claim({ worker: "first" });
  clock.advance(50_000);
  await agent.renewClaim({ ...held(first), lease_seconds: 60 });
  clock.advance(50_000);
  expect((await claim()).state).toBe("waiting");

  clock.advance(10_000);
  expect(await ready()).toEqual(["a"]);
  const second = await claim({ worker: "second" });
  expect((await agent.getTaskGraph(inPlan)).tasks).toMatchObject([
    { worker: "second", attempts: 2, lease_expires_at: second.task.lease_expires_at },
  ]);
  for (const late of [agent.finishTask, agent.renewClaim, agent.releaseTask]) {
    await expect(late(held(first))).rejects.toThrow(/"second" has claimed it since/);
  }

  await agent.finishTask({ ...held(second), result: "second's" });
  await expect(agent.finishTask({ ...held(first), result: "first's" })).rejects.toMatchObject({
    code: "conflict",
  });
  expect((await get("a")).value.result).toBe("second's");
});

test("a late worker keeps its work if nobody took over, and may say so twice", async () => {
  const { agent, claim, held, get } = await working([task("a")]);
  const late = await claim();
  clock.advance(3_600_000);
  await agent.finishTask({ ...held(late), result: 1 });
  const { version } = await get("a");
  await agent.finishTask({ ...held(late), result: 1 });
  expect((await get("a")).version).toBe(version);
  await expect(agent.finishTask({ ...held(late), status: "failed" })).rejects.toThrow(
    /already marked it completed/,
  );
});

test("a failure names what it blocks, and the plan is stuck until it is retried", async () => {
  const { agent, claim, held, set } = await working([task("a"), task("b", ["a"]), task("c", ["b"])]);
  const failed = await agent.finishTask({ ...held(await claim()), status: "failed", result: "disk full" });
  expect(failed.blocked_keys).toEqual(["p/b", "p/c"]);
  expect((await claim()).state).toBe("stuck");
  await set("a", "pending");
  expect((await claim()).task).toMatchObject({ key: "p/a", attempts: 2, value: { result: "disk full" } });
});

test("a release or a person's change of status ends the claim", async () => {
  const { agent, claim, held, set } = await working([task("a")]);
  await agent.releaseTask(held(await claim()));
  const again = await claim();
  await set("a", "blocked");
  await expect(agent.finishTask(held(again))).rejects.toThrow(/it is now blocked/);
});

test("nothing is handed out from a blocked plan, nor a task that is archived or locked", async () => {
  const { owner, bank, ready } = await working([task("a"), task("archived"), task("locked")]);
  await owner.writeMemories({
    bank,
    memories: [
      { key: "p/archived", is_archived: true },
      { key: "p/locked", is_locked: true },
    ],
  });
  expect(await ready()).toEqual(["a"]);
  await owner.updateTaskStatus({ bank, key: "p", status: "blocked" });
  expect(await ready()).toEqual([]);
});
