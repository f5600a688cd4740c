import { type SQL, sql } from "drizzle-orm";
import type { Task } from "@/lib/contract/schemas/task";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { visible } from "@/lib/core/memory/rows/lookup";
import { AS_WRITTEN } from "@/lib/db/planner";

export type PlanTask = Omit<Task, "is_ready" | "is_stuck" | "held_up_by"> & { is_locked: boolean };

export const SHORT_DESCRIPTION = sql`left(coalesce(memories.description, memories.summary), 300)`;

/** The memory of the `task_states` row named `task`, if the actor may see it. */
export function memoryOfTask(ctx: BankContext): SQL {
  return sql`memories where ${visible(ctx)} and memories.id = task.memory_id`;
}

/** Every task under a plan, at any depth, in the order of creation. */
export async function tasksUnder(ctx: BankContext, planKey: string): Promise<PlanTask[]> {
  const subtasksOf = (parent: SQL): SQL => sql`
    select task.*, memory.* from task_states as task
    cross join lateral (
      select ${SHORT_DESCRIPTION} as description, is_archived, is_locked from ${memoryOfTask(ctx)} limit 1
    ) as memory
    where task.bank_id = ${ctx.bank.id} and task.parent_key = ${parent}`;
  const { rows } = await ctx.db.execute<PlanTask>(sql`
    with recursive found as (
      ${subtasksOf(sql`${planKey}`)}
      union all
      select below.* from found cross join lateral (${subtasksOf(sql`found.key`)} ${AS_WRITTEN}) as below
      where found.subtasks > 0
    )
    select memory_id as id, key, parent_key, description, status, is_archived, is_locked, worker, attempts,
      to_char(lease_expires_at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') as lease_expires_at,
      array(select depends_on from task_dependencies where bank_id = ${ctx.bank.id} and task_id = found.memory_id order by 1) as depends_on
    from found order by memory_id`);
  return rows;
}

/** A common table expression `groups (key)`: the plan, and the tasks under it that have subtasks and meet a condition. */
export function groupsOf(ctx: BankContext, planKey: SQL, condition: SQL = sql`true`): SQL {
  return sql`with recursive groups (key) as (
    select ${planKey}::text collate "C"
    union all
    select below.key from groups cross join lateral (
      select key from task_states as task
      where bank_id = ${ctx.bank.id} and parent_key = groups.key and subtasks > 0 and ${condition} ${AS_WRITTEN}
    ) as below
  )`;
}
