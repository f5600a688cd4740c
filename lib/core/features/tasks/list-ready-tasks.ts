import * as contract from "@/lib/contract/claims";
import { implement } from "@/lib/core/kernel/request/implement";
import { requirePlan } from "./lookup";
import { readyTasks } from "./ready";

export const listReadyTasks = implement(contract.listReadyTasks, async (ctx, { plan_key, limit }) => {
  const tasks = await readyTasks(ctx, await requirePlan(ctx, plan_key), { limit: limit + 1 });
  return { tasks: tasks.slice(0, limit), has_more: tasks.length > limit };
});
