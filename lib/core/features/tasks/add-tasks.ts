import * as contract from "@/lib/contract/plans";
import { implement } from "@/lib/core/kernel/request/implement";
import { writeMemories } from "@/lib/core/memory/write/write";
import { dropStaleDependencies } from "./drop-stale-dependencies";
import { requirePlan } from "./lookup";
import { refuseTakenKeys, taskWrites, toCreated } from "./new-tasks";
import { tasksUnder } from "./plan-tasks";
import { relistTasks } from "./task-list";

export const addTasks = implement(contract.addTasks, async (ctx, { plan_key, tasks }) => {
  await requirePlan(ctx, plan_key);
  const existing = new Set((await tasksUnder(ctx, plan_key)).map((task) => task.key));
  const writes = taskWrites(ctx, plan_key, tasks, existing);
  await refuseTakenKeys(ctx, writes, existing);
  await dropStaleDependencies(
    ctx,
    writes.map(({ key }) => key),
  );
  await writeMemories(ctx, writes);
  await relistTasks(ctx, plan_key);
  return toCreated(writes);
});
