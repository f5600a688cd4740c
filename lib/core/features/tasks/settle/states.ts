import { and, eq, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { anyOf } from "@/lib/db/by-bank";
import { taskStates } from "@/lib/db/schema/tasks";
import type { TaskChange } from "./task-change";

export const PLAN_TYPE = "task_graph";

/** Mirrors the tasks into `task_states`. A change of status ends the claim, whoever made it. */
export async function saveStates(ctx: BankContext, changes: TaskChange[]): Promise<void> {
  const ended = changes.filter(({ after }) => !after).map(({ key }) => key);
  if (ended.length > 0) {
    await ctx.db
      .delete(taskStates)
      .where(and(eq(taskStates.bank_id, ctx.bank.id), anyOf(taskStates.key, ended)));
  }

  const rows = changes.flatMap(({ after }) => {
    if (!after) return [];
    const { key, id, parent_key, status, priority, metadata } = after;
    return [{ key, memory_id: id, parent_key, status, priority, is_plan: metadata.type === PLAN_TYPE }];
  });
  if (rows.length === 0) return;
  await ctx.db.execute(sql`
    insert into task_states as kept (bank_id, key, memory_id, parent_key, status, priority, is_plan)
    select ${ctx.bank.id}, key, memory_id, parent_key, status, priority, is_plan
    from jsonb_populate_recordset(null::task_states, ${JSON.stringify(rows)})
    on conflict (bank_id, key) do update set
      parent_key = excluded.parent_key, status = excluded.status, priority = excluded.priority, is_plan = excluded.is_plan,
      claim_id = case when kept.status = excluded.status then kept.claim_id end,
      worker = case when kept.status = excluded.status then kept.worker end,
      lease_expires_at = case when kept.status = excluded.status then kept.lease_expires_at end`);
}
