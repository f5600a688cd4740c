import { and, eq } from "drizzle-orm";
import type { Output, ParsedInput } from "@/lib/contract/declare";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/plans";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { findByKey, requireByKey } from "@/lib/core/memory/rows/lookup";
import { toMemory, toPlaybookRow } from "@/lib/core/memory/rows/present";
import { writeMemories } from "@/lib/core/memory/write/write";
import { anyOf } from "@/lib/db/by-bank";
import { taskStates } from "@/lib/db/schema/tasks";
import { quoted } from "./lookup";
import { FRESH, refuseTakenKeys, taskWrites, toCreated } from "./new-tasks";
import { tasksUnder } from "./plan-tasks";
import { RETIRED } from "./remove-task";
import { PLAN_TYPE } from "./settle/states";

const PLAN_PRIORITY = 80;

type NewPlan = Omit<ParsedInput<typeof contract.createTaskGraph>, "bank">;

export async function createPlan(
  ctx: BankContext,
  input: NewPlan,
): Promise<Output<typeof contract.createTaskGraph>> {
  const { plan_key: key, plan_summary: summary, tags = [] } = input;
  const tasks = taskWrites(ctx, key, input.tasks);
  const current = await findByKey(ctx, key);
  const earlier = await tasksUnder(ctx, key);
  // Only a plan, a task or an archived memory makes way for a new plan.
  const isOtherMemory = current?.status === null && !current.is_archived && earlier.length === 0;
  if (isOtherMemory || (current && !input.replace)) {
    throw new CairnError("conflict", `The key ${quoted([key])} is in use. Choose another for this plan.`);
  }

  const kept = new Set(tasks.map((task) => task.key));
  await refuseTakenKeys(ctx, tasks, new Set(earlier.map((task) => task.key)));
  const stale = earlier.filter((task) => !kept.has(task.key));
  const task_keys = tasks.filter((task) => task.parent_key === key).map((task) => task.key);
  // A task that becomes a plan of its own still waits for what it did.
  const depends_on = current?.metadata.depends_on;
  const plan = {
    ...FRESH,
    key,
    summary,
    tags,
    priority: PLAN_PRIORITY,
    value: { task_count: task_keys.length, task_keys, created_at: ctx.now.toISOString() },
    metadata: {
      type: PLAN_TYPE,
      total_tasks: task_keys.length,
      completed_tasks: 0,
      ...(depends_on ? { depends_on } : {}),
    },
  };

  await writeMemories(ctx, [plan, ...tasks, ...stale.map((task) => ({ key: task.key, ...RETIRED }))]);
  if (current) {
    await ctx.db
      .update(taskStates)
      .set({ attempts: 0 })
      .where(and(eq(taskStates.bank_id, ctx.bank.id), anyOf(taskStates.key, [...kept])));
  }
  return { plan: toPlaybookRow(toMemory(await requireByKey(ctx, key))), ...toCreated(tasks) };
}

export const createTaskGraph = implement(contract.createTaskGraph, createPlan);
