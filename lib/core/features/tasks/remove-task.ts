import * as contract from "@/lib/contract/plans";
import { implement } from "@/lib/core/kernel/request/implement";
import { findMemories } from "@/lib/core/memory/rows/lookup";
import { reviseMemories } from "@/lib/core/memory/write/write";
import { anyOf } from "@/lib/db/by-bank";
import { memories } from "@/lib/db/schema/memories";
import { requireTask } from "./lookup";
import { tasksUnder } from "./plan-tasks";
import { relistTasks } from "./task-list";

/** What leaves a plan is no longer a task, but keeps its contents and history. */
export const RETIRED = { parent_key: null, status: null, is_archived: true } as const;

export const removeTask = implement(contract.removeTask, async (ctx, { key }) => {
  const task = await requireTask(ctx, key);
  const removed_keys = [key, ...(await tasksUnder(ctx, key)).map((subtask) => subtask.key)];
  const rows = await findMemories(ctx, anyOf(memories.key, removed_keys));
  await reviseMemories(
    ctx,
    rows.map((current) => ({ current, fields: RETIRED })),
  );
  if (task.parent_key !== null) await relistTasks(ctx, task.parent_key);

  const undo = rows.map(({ id, parent_key, status, is_archived, version }) => ({
    id,
    parent_key,
    status,
    is_archived,
    if_version: version + 1,
  }));
  return { removed_keys, undo };
});
