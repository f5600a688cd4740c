import { isPlainObject, type Json, type JsonObject } from "@/lib/contract/json";
import type { Status } from "@/lib/contract/schemas/memory";
import type { TaskUpdate } from "@/lib/contract/schemas/task";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { onlyMemory, reviseMemories } from "@/lib/core/memory/write/write";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { findState } from "./lookup";

interface StatusChange {
  status: Status;
  result?: Json;
  summary?: string;
}

export async function setStatus(
  ctx: BankContext,
  task: MemoryRow,
  { status, result, summary }: StatusChange,
): Promise<TaskUpdate> {
  const isParentDone = async (): Promise<boolean> =>
    status === "completed" &&
    task.parent_key !== null &&
    (await findState(ctx, task.parent_key))?.status === "completed";

  const wasParentDone = await isParentDone();
  const value = result === undefined ? undefined : withResult(task.value, result);
  const fields = { status, summary, value, memory_at: ctx.now.toISOString() };
  const updated = onlyMemory(await reviseMemories(ctx, [{ current: task, fields }], { hold: "review" }));
  return toTaskUpdate(updated, status, !wasParentDone && (await isParentDone()));
}

export function toTaskUpdate(
  { key, parent_key, summary, updated_at }: MemoryRow,
  status: Status,
  completedParent: boolean,
): TaskUpdate {
  return {
    task: { key, status, parent_key, summary, updated_at: updated_at.toISOString() },
    parent_auto_completed: completedParent,
  };
}

/** A value that is not an object has no room for a result, so it moves, whole, to `value.value`. */
function withResult(value: Json, result: Json): JsonObject {
  return isPlainObject(value) ? { ...(value as JsonObject), result } : { value, result };
}
