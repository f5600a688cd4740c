import { and, eq } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { memoryColumns } from "@/lib/core/memory/rows/lookup";
import { type Revision, reviseMemories } from "@/lib/core/memory/write/write";
import { anyOf } from "@/lib/db/by-bank";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";
import { type Counts, countSubtasks, publishCounts, type Shift, shiftCounts } from "./subtask-counts";
import { isUnfinished, type TaskChange } from "./task-change";

/** Brings parents' counts up to date, completes those whose last subtask did, and reopens those that must be. */
export async function settleParents(ctx: BankContext, changes: TaskChange[]): Promise<void> {
  const shifts = shiftsOf(changes);
  const counts = await shiftCounts(ctx, shifts, changes);
  await publishCounts(ctx, [...counts.values()]);

  // A status that was set in this very write is what its author meant.
  const chosen = new Set(
    changes.filter(({ before, after }) => before?.status !== after?.status).map(({ key }) => key),
  );
  const turning: Counts[] = [];
  for (const [key, { lostWork, gainedWork }] of shifts) {
    if (chosen.has(key)) continue;
    const parent = counts.get(key) ?? (lostWork ? await countSubtasks(ctx, key) : undefined);
    if (!parent) continue;
    const turns =
      parent.status === "completed" ? gainedWork && !isAllDone(parent) : lostWork && isAllDone(parent);
    if (turns) turning.push(parent);
  }
  if (turning.length > 0) await turnParents(ctx, turning);
}

function isAllDone({ subtasks, completed_subtasks }: Counts): boolean {
  return subtasks > 0 && subtasks === completed_subtasks;
}

function shiftsOf(changes: TaskChange[]): Map<string, Shift> {
  const shifts = new Map<string, Shift>();
  for (const { before, after, undo } of changes) {
    if (before?.parent_key === after?.parent_key && isUnfinished(before) === isUnfinished(after)) continue;
    for (const [task, step] of [
      [before, -1],
      [after, 1],
    ] as const) {
      if (!task?.parent_key) continue;
      const shift = shifts.get(task.parent_key) ?? {
        subtasks: 0,
        completed: 0,
        lostWork: false,
        gainedWork: false,
      };
      shift.subtasks += step;
      if (!isUnfinished(task)) shift.completed += step;
      else if (!undo || undo.settlesParent(task.parent_key))
        shift[step > 0 ? "gainedWork" : "lostWork"] = true;
      shifts.set(task.parent_key, shift);
    }
  }
  return shifts;
}

/** These are ordinary revisions, so they are versioned, and settle their own parents in turn. */
async function turnParents(ctx: BankContext, turning: Counts[]): Promise<void> {
  const keys = turning.map(({ key }) => key);
  const parents = await ctx.db
    .select(memoryColumns)
    .from(memories)
    .where(and(eq(memories.bank_id, ctx.bank.id), anyOf(memories.key, keys)));
  const countsOf = new Map(turning.map((counts) => [counts.key, counts]));
  const revisions = parents.map((parent) => turned(ctx, parent, countsOf.get(parent.key)));
  await reviseMemories(ctx, revisions, { hold: "bypass" });
}

function turned(ctx: BankContext, current: MemoryRow, counts: Counts | undefined): Revision {
  const { completed_at: _completedAt, ...metadata } = current.metadata;
  if (current.status === "completed") return { current, fields: { status: "pending", metadata } };
  const total = counts?.subtasks ?? 0;
  const done = { total_tasks: total, completed_tasks: total, completed_at: ctx.now.toISOString() };
  return { current, fields: { status: "completed", metadata: { ...metadata, ...done } } };
}
