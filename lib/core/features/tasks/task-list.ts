import { isPlainObject, type JsonObject } from "@/lib/contract/json";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { findByKey } from "@/lib/core/memory/rows/lookup";
import { reviseMemories } from "@/lib/core/memory/write/write";
import { tasksUnder } from "./plan-tasks";

/** Brings the list of keys in a plan's value up to date, if it has one. */
export async function relistTasks(ctx: BankContext, planKey: string): Promise<void> {
  const plan = await findByKey(ctx, planKey);
  if (!plan || !isPlainObject(plan.value) || !("task_keys" in plan.value)) return;
  const task_keys = (await tasksUnder(ctx, planKey))
    .filter((task) => task.parent_key === planKey)
    .map((task) => task.key);
  const value = { ...(plan.value as JsonObject), task_count: task_keys.length, task_keys };
  await reviseMemories(ctx, [{ current: plan, fields: { value, memory_at: plan.memory_at.toISOString() } }]);
}
