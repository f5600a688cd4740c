import * as contract from "@/lib/contract/plans";
import type { TaskBrief } from "@/lib/contract/schemas/task";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { blockedBy } from "./graph/remaining-work";
import { requireTask, rootOf } from "./lookup";
import { tasksUnder } from "./plan-tasks";

export async function tasksBlockedBy(ctx: BankContext, key: string): Promise<TaskBrief[]> {
  const tasks = await tasksUnder(ctx, await rootOf(ctx, key));
  const briefs = new Map(tasks.map(({ key, description, status }) => [key, { key, description, status }]));
  return blockedBy(tasks, new Set([key])).flatMap((blocked) => briefs.get(blocked) ?? []);
}

export const listBlockedTasks = implement(contract.listBlockedTasks, async (ctx, { key, limit }) => {
  await requireTask(ctx, key);
  const tasks = await tasksBlockedBy(ctx, key);
  return { tasks: tasks.slice(0, limit), total: tasks.length };
});
