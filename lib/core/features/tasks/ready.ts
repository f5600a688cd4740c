import { type SQL, sql } from "drizzle-orm";
import type { TaskBrief } from "@/lib/contract/schemas/task";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { IN_FORCE } from "@/lib/core/memory/rows/live";
import { type Ancestor, lineageOf, type PlanHead } from "./lookup";
import { groupsOf, memoryOfTask, SHORT_DESCRIPTION } from "./plan-tasks";

/** Whether a task lets its subtasks start. A person pauses a whole plan by blocking it. */
function isOpen({ status, waiting_on }: Ancestor): boolean {
  return waiting_on === 0 && (status === "pending" || status === "running");
}

/**
 * The tasks that can be claimed, best first. A task is ready when it has no subtasks, neither it nor a task above
 * it waits for anything, and it is pending or its lease has run out. Archived and locked tasks are not handed out.
 */
export async function readyTasks(
  ctx: BankContext,
  plan: PlanHead,
  { limit, key }: { limit: number | null; key?: string },
): Promise<TaskBrief[]> {
  if (plan.is_archived || !(await lineageOf(ctx, plan.key)).every(isOpen)) return [];

  const active = sql`${memoryOfTask(ctx)} and ${IN_FORCE}`;
  const openGroup = sql`waiting_on = 0 and status in ('pending', 'running') and (select true from ${active})`;
  // The literals let Postgres use the partial index of ready tasks.
  const best = (state: SQL): SQL => sql`(
    select key, memory_id, status, priority from task_states as task
    where bank_id = ${ctx.bank.id} and parent_key = groups.key and ${state} and waiting_on = 0 and subtasks = 0
      ${key === undefined ? sql`` : sql`and key = ${key}`} and (select true from ${active} and not is_locked)
    order by priority desc, memory_id limit ${limit}
  )`;
  const { rows } = await ctx.db.execute<TaskBrief>(sql`
    ${groupsOf(ctx, sql`${plan.key}`, openGroup)}
    select task.key, (select ${SHORT_DESCRIPTION} from ${memoryOfTask(ctx)}) as description, status
    from groups cross join lateral (
      ${best(sql`status = 'pending'`)}
      union all
      ${best(sql`status = 'running' and lease_expires_at <= ${ctx.now.toISOString()}`)}
    ) as task
    order by priority desc, memory_id limit ${limit}`);
  return rows;
}
