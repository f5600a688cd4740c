import { and, desc, eq, lt, sql } from "drizzle-orm";
import * as contract from "@/lib/contract/plans";
import { Id } from "@/lib/contract/schemas/common";
import type { Status } from "@/lib/contract/schemas/memory";
import type { Plan } from "@/lib/contract/schemas/task";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { visible } from "@/lib/core/memory/rows/lookup";
import { AS_WRITTEN } from "@/lib/db/planner";
import { memories } from "@/lib/db/schema/memories";
import { type PlanHead, planColumns } from "./lookup";
import { groupsOf } from "./plan-tasks";

type Tally = { status: Status; count: number };

export function toPlan(plan: PlanHead, tallies: Tally[]): Plan {
  const counts = { total: 0, pending: 0, running: 0, completed: 0, failed: 0, blocked: 0 };
  for (const { status, count } of tallies) {
    counts[status] += count;
    counts.total += count;
  }
  return { ...plan, created_at: plan.created_at.toISOString(), counts };
}

export const listPlans = implement(contract.listPlans, async (ctx, { include_archived, limit, cursor }) => {
  const before = readCursor(cursor, Id);
  const isPlan = sql`${memories.id} = any(array(
    select memory_id from task_states
    where bank_id = ${ctx.bank.id} and (is_plan or (parent_key is null and subtasks > 0))))`;
  const found = await ctx.db
    .select(planColumns)
    .from(memories)
    .where(
      and(
        visible(ctx),
        isPlan,
        include_archived ? undefined : eq(memories.is_archived, false),
        before ? lt(memories.id, before) : undefined,
      ),
    )
    .orderBy(desc(memories.id))
    .limit(limit + 1);
  const { rows: plans, next_cursor } = toPage(found, limit, (plan) => plan.id);

  const { rows: tallies } = await ctx.db.execute<Tally & { plan: string }>(sql`
    select plan, tally.* from unnest(${sql.param(plans.map(({ key }) => key))}::text[]) as plan cross join lateral (
      ${groupsOf(ctx, sql`plan`)}
      select leaf.status, count(*)::int as count from groups cross join lateral (
        select status from task_states where bank_id = ${ctx.bank.id} and parent_key = groups.key and subtasks = 0 ${AS_WRITTEN}
      ) as leaf group by leaf.status
    ) as tally`);
  return {
    plans: plans.map((plan) =>
      toPlan(
        plan,
        tallies.filter((tally) => tally.plan === plan.key),
      ),
    ),
    next_cursor,
  };
});
