import { sql } from "drizzle-orm";
import type { Status } from "@/lib/contract/schemas/memory";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { anyOf } from "@/lib/db/by-bank";
import { PLAN_TYPE } from "./states";
import type { TaskChange } from "./task-change";

export type Counts = {
  key: string;
  status: Status | null;
  subtasks: number;
  completed_subtasks: number;
};

/** What a batch of changes did to one parent's subtasks. */
export interface Shift {
  subtasks: number;
  completed: number;
  lostWork: boolean;
  gainedWork: boolean;
}

const RETURNED = sql`returning key, status, subtasks, completed_subtasks`;

/** Applies the shifts. Gives the counts of every parent whose metadata may now disagree with them. */
export async function shiftCounts(
  ctx: BankContext,
  shifts: Map<string, Shift>,
  changes: TaskChange[],
): Promise<Map<string, Counts>> {
  // A new task may find its subtasks there before it, and new metadata may carry old counts.
  const recounted = new Set(
    changes.filter(({ before, after }) => after && before?.metadata !== after.metadata).map(({ key }) => key),
  );
  const counts: Counts[] = [];
  for (const [key, { subtasks, completed }] of shifts) {
    if (recounted.has(key)) continue;
    const { rows } = await ctx.db.execute<Counts>(sql`
      update task_states set subtasks = subtasks + ${subtasks}, completed_subtasks = completed_subtasks + ${completed}
      where bank_id = ${ctx.bank.id} and key = ${key} ${RETURNED}`);
    counts.push(...rows);
  }
  // A version that comes back may show counts from a time when the task had subtasks.
  const showingCounts = changes.filter(
    ({ after, undo }) => undo && after && "completed_tasks" in after.metadata,
  );
  if (recounted.size > 0)
    counts.push(
      ...(await recount(
        ctx,
        [...recounted],
        showingCounts.map(({ key }) => key),
      )),
    );
  return new Map(counts.map((each) => [each.key, each]));
}

async function recount(ctx: BankContext, keys: string[], evenIfPlain: string[]): Promise<Counts[]> {
  const subtasks = sql`from task_states where bank_id = ${ctx.bank.id} and parent_key = parent.key`;
  const { rows } = await ctx.db.execute<Counts>(sql`
    update task_states as parent
    set (subtasks, completed_subtasks) = (select count(*), count(*) filter (where status = 'completed') ${subtasks})
    where bank_id = ${ctx.bank.id} and ${anyOf(sql`key`, keys)}
      and (is_plan or subtasks > 0 or ${anyOf(sql`key`, evenIfPlain)} or (select true ${subtasks} limit 1))
    ${RETURNED}`);
  return rows;
}

/** For a parent that has no status, and so keeps no counts. Undefined while a subtask is unfinished. */
export async function countSubtasks(ctx: BankContext, key: string): Promise<Counts | undefined> {
  const subtasks = sql`from task_states where bank_id = ${ctx.bank.id} and parent_key = ${key}`;
  const { rows } = await ctx.db.execute<{ total: number }>(sql`
    select (select count(*)::int ${subtasks}) as total
    where not exists (select ${subtasks} and status in ('pending', 'running', 'failed', 'blocked'))`);
  const total = rows[0]?.total;
  return total === undefined ? undefined : { key, status: null, subtasks: total, completed_subtasks: total };
}

/**
 * Shows the counts in each parent's metadata. This makes no version: the subtasks' own histories hold what
 * happened, and a version for each would copy the plan's whole list of keys every time.
 */
export async function publishCounts(ctx: BankContext, parents: Counts[]): Promise<void> {
  for (const { key, subtasks, completed_subtasks } of parents) {
    const shown = JSON.stringify({ total_tasks: subtasks, completed_tasks: completed_subtasks });
    // A task that has lost its last subtask is a plain task again.
    const isPlain = sql`${subtasks === 0} and metadata ->> 'type' is distinct from ${PLAN_TYPE}`;
    await ctx.db.execute(sql`
      update memories set metadata = case
        when ${isPlain} then metadata - 'total_tasks' - 'completed_tasks' else metadata || ${shown}::jsonb end
      where bank_id = ${ctx.bank.id} and key = ${key} and not metadata @> ${shown}::jsonb`);
  }
}
