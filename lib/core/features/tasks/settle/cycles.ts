import { sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { findCycle } from "../graph/find-cycle";
import type { TaskChange } from "./task-change";

const MAX_NAMED = 30;

/** Refuses stored changes after which some tasks could never start. Reads only what those tasks wait for. */
export async function refuseCycles(ctx: BankContext, changes: TaskChange[]): Promise<void> {
  const keys = changes.filter(({ after }) => after).map(({ key }) => key);
  if (keys.length === 0) return;

  const bank = ctx.bank.id;
  const stateOfReached = sql`task_states where bank_id = ${bank} and key = reached.key`;
  const { rows } = await ctx.db.execute<{ key: string; parent_key: string | null; depends_on: string[] }>(sql`
    with recursive reached (key, is_start) as (
      select unnest(${sql.param(keys)}::text[]) collate "C", false
      union
      select earlier.* from reached cross join lateral (
        select reached.key, true
        union all
        select key, false from task_states where not reached.is_start and bank_id = ${bank} and parent_key = reached.key
        union all
        select parent_key, true from ${stateOfReached} and reached.is_start
        union all
        select depends_on, false from task_dependencies
        where reached.is_start and bank_id = ${bank} and task_id = (select memory_id from ${stateOfReached})
      ) as earlier
    )
    select task.key, task.parent_key,
      array(select depends_on from task_dependencies where bank_id = ${bank} and task_id = task.memory_id) as depends_on
    from reached cross join lateral (select * from ${stateOfReached} limit 1) as task
    where reached.is_start order by task.memory_id`);

  const cycle = findCycle(rows);
  if (!cycle) return;
  const named = cycle.slice(0, MAX_NAMED).map((key) => JSON.stringify(key));
  const ring = [...named, ...(cycle.length > MAX_NAMED ? ["…"] : []), named[0]].join(" -> ");
  throw new CairnError(
    "invalid_input",
    `These tasks would wait for each other in a cycle: ${ring}. Remove one of the dependencies.`,
    { keys: cycle },
  );
}
