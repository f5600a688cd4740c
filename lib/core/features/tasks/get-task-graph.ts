import { sql } from "drizzle-orm";
import * as contract from "@/lib/contract/plans";
import type { Obstacle } from "@/lib/contract/schemas/task";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { rowsInPage } from "@/lib/core/kernel/request/paging";
import { visible } from "@/lib/core/memory/rows/lookup";
import { anyOf } from "@/lib/db/by-bank";
import { memories } from "@/lib/db/schema/memories";
import { causesOf, holdUps } from "./graph/obstacles";
import { longestRemainingChain } from "./graph/remaining-work";
import { toPlan } from "./list-plans";
import { requirePlan } from "./lookup";
import { tasksUnder } from "./plan-tasks";
import { readyTasks } from "./ready";

export const getTaskGraph = implement(
  contract.getTaskGraph,
  async (ctx, { plan_key, status, offset }) => {
    const plan = await requirePlan(ctx, plan_key);
    const all = await tasksUnder(ctx, plan_key);
    const keys = new Set(all.map((task) => task.key));
    const parents = new Set(all.map((task) => task.parent_key));
    const ready = new Set((await readyTasks(ctx, plan, { limit: null })).map((task) => task.key));
    const causes = causesOf(all);
    const heldUp = holdUps(all, causes);

    const tasks = all
      .filter((task) => status === undefined || task.status === status)
      .slice(offset)
      .map(({ is_locked: _locked, ...task }) => ({
        ...task,
        depends_on: task.depends_on.filter((key) => keys.has(key)),
        is_ready: ready.has(task.key),
        is_stuck: heldUp.has(task.key),
        ...(heldUp.has(task.key) && { held_up_by: heldUp.get(task.key) }),
      }));
    const leaves = all
      .filter((task) => !parents.has(task.key))
      .map((task) => ({ status: task.status, count: 1 }));
    const obstacles = await withNotes(ctx, causes);
    const shown = rowsInPage(tasks, tasks.length, (task) => Buffer.byteLength(JSON.stringify(task)));
    if (shown < tasks.length)
      ctx.warn?.(`This plan is too large for one reply. Send offset ${offset + shown} for the next tasks.`);
    return {
      plan: toPlan(plan, leaves),
      tasks: tasks.slice(0, shown),
      ...(shown < tasks.length && { next_offset: offset + shown }),
      // Plain writes can give a plan any number of tasks.
      obstacles: obstacles.slice(0, ctx.cairn.settings.limits.tasksPerGraph),
      longest_chain: longestRemainingChain(all).slice(0, ctx.cairn.settings.limits.tasksPerGraph),
    };
  },
  { transaction: "snapshot" },
);

async function withNotes(ctx: BankContext, causes: Map<string, Obstacle["cause"]>): Promise<Obstacle[]> {
  if (causes.size === 0) return [];
  // A task with no description goes by its summary, which then says nothing of why it stopped.
  const { rows } = await ctx.db.execute<{ key: string; note: string | null }>(sql`
    select key, left(coalesce(case when description is not null then nullif(summary, '') end, value ->> 'result'), 300) as note
    from memories
    where ${visible(ctx)} and ${anyOf(memories.key, [...causes.keys()])} and status in ('failed', 'blocked')`);
  const notes = new Map(rows.map(({ key, note }) => [key, note]));
  return [...causes].map(([key, cause]) => ({ key, cause, note: notes.get(key) ?? null }));
}
