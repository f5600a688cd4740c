import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/plans";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { reviseMemories } from "@/lib/core/memory/write/write";
import { quoted, requireTask, rootOf } from "./lookup";
import { tasksUnder } from "./plan-tasks";
import { dependenciesOf, type TaskRow } from "./settle/task-change";

export const addDependency = implement(contract.addDependency, async (ctx, input) => {
  const task = await requireTask(ctx, input.key);
  const plan = await rootOf(ctx, task.key);
  const inPlan = new Set((await tasksUnder(ctx, plan)).map(({ key }) => key));
  const dependency = [input.depends_on, `${plan}/${input.depends_on}`].find((key) => inPlan.has(key));
  if (dependency === undefined) {
    const message = `Unknown task ${quoted([input.depends_on])} in depends_on. Name a task of the plan ${quoted([plan])}.`;
    throw new CairnError("invalid_input", message, { keys: [input.depends_on] });
  }
  return saveDependencies(ctx, task, [...new Set([...dependenciesOf(task), dependency])]);
});

export const removeDependency = implement(contract.removeDependency, async (ctx, input) => {
  const task = await requireTask(ctx, input.key);
  const current = dependenciesOf(task);
  const dependency = current.includes(input.depends_on)
    ? input.depends_on
    : `${await rootOf(ctx, task.key)}/${input.depends_on}`;
  return saveDependencies(
    ctx,
    task,
    current.filter((key) => key !== dependency),
  );
});

async function saveDependencies(
  ctx: BankContext,
  task: TaskRow,
  depends_on: string[],
): Promise<{ key: string; depends_on: string[] }> {
  await reviseMemories(ctx, [{ current: task, fields: { metadata: { ...task.metadata, depends_on } } }]);
  return { key: task.key, depends_on };
}
