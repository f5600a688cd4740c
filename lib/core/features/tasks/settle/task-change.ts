import type { Status } from "@/lib/contract/schemas/memory";
import type { Change } from "@/lib/core/memory/rows/change";
import type { MemoryRow } from "@/lib/db/schema/memories";

export type TaskRow = MemoryRow & { status: Status };

/** A side is null where the memory does not exist, or has no status. */
export interface TaskChange {
  key: string;
  before: TaskRow | null;
  after: TaskRow | null;
  undo: Change["undo"];
}

/** No key is longer than this, and no index entry could be. */
const MAX_KEY_BYTES = 2_560;

export function isTask(memory: MemoryRow | null): memory is TaskRow {
  return memory !== null && memory.status !== null;
}

export function taskChangesOf(changes: Change[]): TaskChange[] {
  return changes.flatMap((change) => {
    const [before = null, after = null] = [change.before, change.after].map((row) =>
      isTask(row) ? row : null,
    );
    const key = (after ?? before)?.key;
    return key === undefined ? [] : [{ key, before, after, undo: change.undo }];
  });
}

export function isUnfinished(task: TaskRow | null): boolean {
  return task !== null && task.status !== "completed";
}

/** Metadata is free-form, so anything in `depends_on` that could not be a key is ignored. */
export function dependenciesOf(memory: Pick<MemoryRow, "metadata"> | null): string[] {
  const listed = memory?.metadata.depends_on;
  if (!Array.isArray(listed)) return [];
  const keys = listed.filter(
    (key): key is string => typeof key === "string" && Buffer.byteLength(key) <= MAX_KEY_BYTES,
  );
  return [...new Set(keys)];
}

/** Whether the task's place in its graph changed, and not merely its status or contents. */
export function isRewired({ before, after }: TaskChange): boolean {
  if (!before || !after || before.parent_key !== after.parent_key) return true;
  return (
    before.metadata !== after.metadata &&
    dependenciesOf(before).join("\0") !== dependenciesOf(after).join("\0")
  );
}
