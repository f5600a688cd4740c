import { setTimeout as sleep } from "node:timers/promises";
import { and, eq } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { openCairn } from "@/lib/core/assemble/open";
import { events } from "@/lib/db/schema/events";
import { testClient } from "@/lib/testing";
import { freshPlan, task } from "@/lib/testing/plans";

const [WORKERS, TASKS, LEASE_MS] = [20, 500, 1000];

/** Each waits for up to three earlier ones, spread so that about 25 are ready at a time. */
const tasks = Array.from({ length: TASKS }, (_, index) =>
  task(
    `t${index}`,
    [25, 26 + (index % 13), 40 + (index % 31)]
      .filter((back) => back <= index)
      .map((back) => `t${index - back}`),
  ),
);

/** On Postgres each worker is an instance of its own. The embedded engine allows only one. */
async function instanceBeside(cairn) {
  if (!cairn.settings.databaseUrl) return cairn;
  const instance = await openCairn({ settings: { ...cairn.settings, poolSize: 2 }, jobs: false });
  onTestFinished(() => instance.close());
  return instance;
}

test("20 workers finish 500 tasks, though some walk away", { timeout: 300_000 }, async () => {
  const { cairn, bank, inPlan, owner, newKey, plan } = await freshPlan(tasks);
  const claims = [];
  const finishes = [];

  async function work(agent, worker) {
    for (;;) {
      const { state, task: claimed } = await agent.claimTask({
        ...inPlan,
        worker,
        lease_seconds: LEASE_MS / 1000,
      });
      if (state === "completed") return;
      expect(state).not.toBe("stuck");
      if (!claimed) await sleep(200);
      else if (claims.push(claimed) % 12 !== 0) {
        const { key, claim_id } = claimed;
        await agent.finishTask({ bank, key, claim_id, result: claim_id }).then(
          (finish) => finishes.push({ ...finish, claim_id }),
          (error) => expect(error.code).toBe("conflict"),
        );
      }
    }
  }
  const agents = [];
  while (agents.length < WORKERS)
    agents.push(testClient(await instanceBeside(cairn), { type: "key", token: (await newKey()).token }));
  await Promise.all(agents.map((agent, index) => work(agent, `worker-${index}`)));

  expect(finishes).toHaveLength(TASKS);
  expect(claims.length).toBeGreaterThan(TASKS + 40);
  for (const {
    task: { key },
    claim_id,
  } of finishes) {
    const turns = claims.filter((claim) => claim.key === key).sort((a, b) => a.attempts - b.attempts);
    expect(turns.at(-1).claim_id).toBe(claim_id);
    const ends = turns.map((claim) => Date.parse(claim.lease_expires_at));
    for (const [index, end] of ends.slice(1).entries())
      expect(end - LEASE_MS).toBeGreaterThanOrEqual(ends[index]);
  }

  // Within a bank, events are numbered in commit order.
  const record = await cairn.database.db
    .select()
    .from(events)
    .where(and(eq(events.bank_id, bank), eq(events.kind, "edited")))
    .orderBy(events.id);
  const graph = await owner.getTaskGraph(inPlan);
  const ids = new Map(graph.tasks.map(({ key, id }) => [key, id]));
  const when = (key, status) =>
    record.find((event) => event.memory_id === ids.get(key) && event.after.status === status).id;
  for (const { key, depends_on } of graph.tasks) {
    for (const dependency of depends_on)
      expect(when(dependency, "completed")).toBeLessThan(when(key, "running"));
  }

  expect(finishes.filter((finish) => finish.parent_auto_completed)).toHaveLength(1);
  expect(await plan()).toMatchObject({
    status: "completed",
    version: 2,
    metadata: { completed_tasks: TASKS },
  });
});
