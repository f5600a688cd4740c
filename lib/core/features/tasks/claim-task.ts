import { randomUUID } from "node:crypto";
import { sql } from "drizzle-orm";
import * as contract from "@/lib/contract/claims";
import { CairnError } from "@/lib/contract/errors";
import type { ClaimedTask } from "@/lib/contract/schemas/task";
import { authorOf } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { visible } from "@/lib/core/memory/rows/lookup";
import { reviseMemories } from "@/lib/core/memory/write/write";
import { anyOf } from "@/lib/db/by-bank";
import { memories } from "@/lib/db/schema/memories";
import { leaseEnd, saveClaim } from "./claims";
import { findState, lineageOf, type PlanHead, quoted, requirePlan, requireTask, rootOf } from "./lookup";
import { groupsOf } from "./plan-tasks";
import { readyTasks } from "./ready";
import { dependenciesOf, type TaskRow } from "./settle/task-change";

const MAX_INPUTS = 20;

// The bank's lock makes choosing and taking one step, across all processes.
export const claimTask = implement(contract.claimTask, async (ctx, input) => {
  const plan = await requirePlan(ctx, input.plan_key);
  const [next] = await readyTasks(ctx, plan, { limit: 1, key: input.key });
  if (!next) {
    if (input.key !== undefined) throw await notReady(ctx, input.key, plan);
    return { state: await whyNothingIsReady(ctx, plan), task: null };
  }

  const task = await requireTask(ctx, next.key);
  const attempts = ((await findState(ctx, task.key))?.attempts ?? 0) + 1;
  await reviseMemories(ctx, [{ current: task, fields: { status: "running" } }]);

  const lease = leaseEnd(ctx, input.lease_seconds);
  const claim = { claim_id: randomUUID(), worker: input.worker ?? authorOf(ctx.actor).name, attempts };
  await saveClaim(ctx, task.key, { ...claim, lease_expires_at: lease });
  // A first claim shows in the task's history. Taking over changes no memory, so it is recorded here.
  if (task.status === "running")
    ctx.record({ kind: "task.taken_over", detail: { task_id: task.id, attempts } });

  const { key, description, value } = task;
  const inputs = await inputsOf(ctx, task);
  return {
    state: "claimed" as const,
    task: { key, description, value, ...claim, lease_expires_at: lease.toISOString(), inputs },
  };
});

async function inputsOf(ctx: BankContext, task: TaskRow): Promise<ClaimedTask["inputs"]> {
  const keys = dependenciesOf(task).slice(0, MAX_INPUTS);
  if (keys.length === 0) return [];
  const { rows } = await ctx.db.execute<ClaimedTask["inputs"][number]>(sql`
    select key, summary, value -> 'result' as result from memories
    where ${visible(ctx)} and ${anyOf(memories.key, keys)} and status is not null order by key`);
  return rows;
}

async function whyNothingIsReady(
  ctx: BankContext,
  plan: PlanHead,
): Promise<"completed" | "waiting" | "stuck"> {
  if (plan.status === "completed") return "completed";
  const { rows } = await ctx.db.execute(sql`
    ${groupsOf(ctx, sql`${await rootOf(ctx, plan.key)}`)}
    select from groups cross join lateral (
      select from task_states
      where bank_id = ${ctx.bank.id} and parent_key = groups.key and status = 'running' and subtasks = 0
        and (lease_expires_at is null or lease_expires_at > ${ctx.now.toISOString()})
      limit 1
    ) as running limit 1`);
  return rows.length > 0 ? "waiting" : "stuck";
}

async function notReady(ctx: BankContext, key: string, plan: PlanHead): Promise<CairnError> {
  const task = await requireTask(ctx, key);
  const state = await findState(ctx, key);
  const lineage = await lineageOf(ctx, key);
  const waiting = lineage.find((each) => each.waiting_on > 0);

  let why = "it or a task above it is archived, locked or no longer open";
  if (!lineage.some((each) => each.parent_key === plan.key))
    why = `it is not in the plan ${quoted([plan.key])}`;
  else if (state?.lease_expires_at && state.lease_expires_at > ctx.now) {
    why = `${quoted([state.worker ?? ""])} holds it until ${state.lease_expires_at.toISOString()}`;
  } else if (task.status !== "pending") why = `it is ${task.status}`;
  else if (waiting) why = `the dependencies of ${quoted([waiting.key])} are not all completed`;
  else if (state?.subtasks) why = "it has subtasks, which are claimed one by one";
  return new CairnError(
    "conflict",
    `${quoted([key])} is not ready: ${why}. Leave out key to take the next ready task.`,
  );
}
