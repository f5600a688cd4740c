import { type SQL, sql } from "drizzle-orm";
import { MOST_COUNTED } from "@/lib/contract/queue-limits";
import type { Status } from "@/lib/contract/schemas/memory";
import type { QueueItem } from "@/lib/contract/schemas/queue";
import type { Context } from "@/lib/core/kernel/context/context";
import { firstRows } from "@/lib/core/kernel/request/paging";
import { IN_FORCE } from "@/lib/core/memory/rows/live";
import { readableBy } from "@/lib/core/memory/rows/lookup";
import { AS_WRITTEN } from "@/lib/db/planner";
import { MAY_BE_STUCK } from "@/lib/db/schema/tasks";
import { inBanks, isDismissed, isShown, type Scope, type Waiting } from "../scope";
import { readPlaces, readShown } from "../shown";

/** Any worker may take over a task whose claim has run out. It is stuck once none has for this long. */
const UNCLAIMED_MS = 15 * 60_000;

type Row = {
  bank_id: string;
  id: string;
  status: Status;
  worker: string | null;
  finding_id: string;
  plan_key: string;
};

function explain({ status, worker }: Row): string {
  if (status === "failed") return "It failed, and no worker will take it up again.";
  if (status === "blocked") return "It was marked as blocked, so no worker will take it.";
  return `${worker ?? "Its worker"} stopped reporting, and no other worker has taken it over.`;
}

async function stuckIn(ctx: Context, bankId: string, isHalted: SQL): Promise<Row[]> {
  const { rows } = await ctx.db.execute<Row>(sql`
    select task.bank_id, task.memory_id as id, task.status, task.worker, stuck.finding_id, plan.key as plan_key
    from (
      select * from task_states
      where bank_id = ${bankId} and ${isHalted}
      order by memory_id ${AS_WRITTEN}
    ) task, lateral (
      select concat_ws('-', 'task', id, version, task.attempts) as finding_id from memories
      where bank_id = ${bankId} and id = task.memory_id and ${IN_FORCE} and ${readableBy(ctx)} limit 1
    ) stuck, lateral (
      with recursive above as (
        select key, parent_key, memory_id, status, is_plan from task_states where bank_id = ${bankId} and key = task.parent_key
        union
        select up.key, up.parent_key, up.memory_id, up.status, up.is_plan from above
        join task_states up on up.bank_id = ${bankId} and up.key = above.parent_key
      )
      select * from above order by is_plan desc, parent_key is null desc limit 1
    ) plan
    where plan.status <> 'completed' and ${isShown(ctx, sql`${bankId}`, sql`plan.memory_id`)}
      and not ${isDismissed(sql`${bankId}`, sql`stuck.finding_id`)}
    limit ${firstRows(MOST_COUNTED)}`);
  return rows;
}

/** Tasks that keep an unfinished plan from moving. One that was dismissed comes back when it changes and sticks again. */
export async function stuckTasks({ ctx, curated }: Scope): Promise<Waiting> {
  const lapsed = new Date(ctx.now.getTime() - UNCLAIMED_MS).toISOString();
  const isHalted = sql`${MAY_BE_STUCK} and (status <> 'running' or lease_expires_at < ${lapsed})`;
  const halted = await ctx.db.execute<{ bank_id: string }>(
    sql`select distinct bank_id from task_states where ${isHalted} and ${inBanks(curated)}`,
  );
  const stuck: Row[] = [];
  for (const { bank_id } of halted.rows) stuck.push(...(await stuckIn(ctx, bank_id, isHalted)));
  const found = stuck.sort((a, b) => (a.id < b.id ? -1 : 1)).slice(0, MOST_COUNTED);

  async function load(limit: number): Promise<QueueItem[]> {
    const rows = found.slice(0, limit);
    const [placeOf, memoryOf] = [await readPlaces(ctx, rows), await readShown(ctx, rows)];
    return rows.flatMap((row) => {
      const { bank_id, id, finding_id, plan_key } = row;
      const memory = memoryOf(bank_id, id);
      if (!memory) return [];
      const explanation = explain(row);
      return {
        kind: "task",
        id: `${bank_id}/${finding_id}`,
        ...placeOf(row),
        finding_id,
        memory,
        plan_key,
        explanation,
      };
    });
  }
  return { count: found.length, load };
}
