import { and, eq, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import type { Status } from "@/lib/contract/schemas/memory";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { findByKey, visible } from "@/lib/core/memory/rows/lookup";
import { memories } from "@/lib/db/schema/memories";
import { type TaskState, taskStates } from "@/lib/db/schema/tasks";
import { isTask, type TaskRow } from "./settle/task-change";

export const planColumns = {
  id: memories.id,
  key: memories.key,
  summary: memories.summary,
  status: memories.status,
  is_archived: memories.is_archived,
  created_at: memories.created_at,
};

export type PlanHead = Pick<typeof memories.$inferSelect, keyof typeof planColumns>;

export function quoted(keys: Iterable<string>): string {
  const all = [...keys];
  const named = all.slice(0, 20).map((key) => JSON.stringify(key.slice(0, 200)));
  return named.join(", ") + (all.length > named.length ? ` and ${all.length - named.length} more` : "");
}

/** Leaves out the plan's value, which lists every key and so grows with the plan. */
export async function requirePlan(ctx: BankContext, key: string): Promise<PlanHead> {
  const [plan] = await ctx.db
    .select(planColumns)
    .from(memories)
    .where(and(visible(ctx), eq(memories.key, key)));
  if (plan) return plan;
  throw new CairnError(
    "not_found",
    `Plan not found: this bank has no key ${quoted([key])}. List the plans to see their keys.`,
    {
      missing: "memory",
    },
  );
}

export function taskNotFound(key: string): CairnError {
  return new CairnError(
    "not_found",
    `Task not found: ${quoted([key])}. Give its full key, <plan_key>/<key>.`,
    {
      missing: "memory",
    },
  );
}

export async function requireTask(ctx: BankContext, key: string): Promise<TaskRow> {
  const memory = (await findByKey(ctx, key)) ?? null;
  if (!isTask(memory)) throw taskNotFound(key);
  return memory;
}

export async function findState(ctx: BankContext, key: string): Promise<TaskState | undefined> {
  const [state] = await ctx.db
    .select()
    .from(taskStates)
    .where(and(eq(taskStates.bank_id, ctx.bank.id), eq(taskStates.key, key)));
  return state;
}

export type Ancestor = Pick<TaskState, "key" | "parent_key" | "waiting_on"> & { status: Status };

/** The task with this key and the tasks above it, nearest first. */
export async function lineageOf(ctx: BankContext, key: string): Promise<Ancestor[]> {
  const task = sql`select key, parent_key, status, waiting_on from task_states where bank_id = ${ctx.bank.id}`;
  const { rows } = await ctx.db.execute<Ancestor>(sql`
    with recursive lineage as (
      ${task} and key = ${key}
      union
      select parent.* from lineage cross join lateral (${task} and key = lineage.parent_key limit 1) as parent
    )
    select * from lineage`);
  return rows;
}

/** The key of the outermost plan that holds this task. */
export async function rootOf(ctx: BankContext, key: string): Promise<string> {
  const top = (await lineageOf(ctx, key)).at(-1);
  return top?.parent_key ?? top?.key ?? key;
}
