import { and, eq, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { anyOf } from "@/lib/db/by-bank";
import { taskDependencies } from "@/lib/db/schema/tasks";
import { dependenciesOf, isUnfinished, type TaskChange } from "./task-change";

/** Tells the dependents of each task that completed, reopened, appeared or went. */
export async function passOnCompletion(ctx: BankContext, changes: TaskChange[]): Promise<void> {
  const opened = changes.filter(({ before, after }) => !isUnfinished(before) && isUnfinished(after));
  const closed = changes.filter(({ before, after }) => isUnfinished(before) && !isUnfinished(after));
  await shiftWaiting(ctx, opened, 1);
  await shiftWaiting(ctx, closed, -1);
}

async function shiftWaiting(ctx: BankContext, changes: TaskChange[], step: number): Promise<void> {
  if (changes.length === 0) return;
  const { rows } = await ctx.db.execute<{ times: number; ids: string[] }>(sql`
    select times, array_agg(task_id) as ids from (
      select task_id, count(*)::int as times from task_dependencies
      where bank_id = ${ctx.bank.id} and ${anyOf(
        sql`depends_on`,
        changes.map(({ key }) => key),
      )}
      group by task_id
    ) as dependents group by times`);
  for (const { times, ids } of rows) {
    await ctx.db.execute(sql`
      update task_states set waiting_on = waiting_on + ${times * step}
      where bank_id = ${ctx.bank.id} and ${anyOf(sql`memory_id`, ids)}`);
  }
}

export async function replaceDependencies(ctx: BankContext, changes: TaskChange[]): Promise<void> {
  const stale = changes.flatMap(({ before }) =>
    before && dependenciesOf(before).length > 0 ? [before.id] : [],
  );
  if (stale.length > 0) {
    await ctx.db
      .delete(taskDependencies)
      .where(and(eq(taskDependencies.bank_id, ctx.bank.id), anyOf(taskDependencies.task_id, stale)));
  }

  const edges = changes.flatMap(({ after }) => dependenciesOf(after).map((key) => ({ id: after?.id, key })));
  if (edges.length === 0) return;
  await ctx.db.execute(sql`
    insert into task_dependencies (bank_id, task_id, depends_on)
    select ${ctx.bank.id}, task_id, depends_on
    from unnest(${sql.param(edges.map(({ id }) => id))}::uuid[], ${sql.param(edges.map(({ key }) => key))}::text[])
      as edge (task_id, depends_on)`);
}

/** A dependency that names no task holds nothing up, so that deleting a task never strands the rest. */
export async function countWaiting(ctx: BankContext, changes: TaskChange[]): Promise<void> {
  const keys = changes
    .filter(({ before, after }) => after && dependenciesOf(before).length + dependenciesOf(after).length > 0)
    .map(({ key }) => key);
  if (keys.length === 0) return;
  await ctx.db.execute(sql`
    update task_states as task set waiting_on = (
      select count(*) from task_dependencies as edge
      where edge.bank_id = ${ctx.bank.id} and edge.task_id = task.memory_id
        and (select status from task_states where bank_id = ${ctx.bank.id} and key = edge.depends_on) <> 'completed'
    )
    where task.bank_id = ${ctx.bank.id} and ${anyOf(sql`task.key`, keys)}`);
}
