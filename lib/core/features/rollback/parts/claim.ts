import { sql } from "drizzle-orm";
import { claimTask } from "@/lib/contract/claims";
import { reopenTasks } from "@/lib/core/features/tasks/claims";
import type { EventRow, PartChange } from "@/lib/db/schema/events";
import type { Part } from "./part";

/** A claim is known by the event that made it: a change to the task, or a takeover, which changes no memory. */
export function claimsIn(event: Pick<EventRow, "id" | "operation" | "memory_id" | "detail">): PartChange[] {
  const task = event.memory_id ?? event.detail?.task_id;
  if (event.operation !== claimTask.name || typeof task !== "string") return [];
  return [{ kind: "claim", id: task, before: null, after: String(event.id) }];
}

/** An ended claim is not given back, as its worker has been told to stop. */
export const claimPart: Part = {
  async find(ctx, wanted) {
    const first = wanted.reduce((earliest, { from }) => Math.min(earliest, Number(from)), Infinity);
    const { rows } = await ctx.db.execute<{ task: string; latest: string }>(sql`
      select task, latest::text from (
        select coalesce(memory_id, (detail ->> 'task_id')::uuid) as task, max(id) as latest from events
        where bank_id = ${ctx.bank.id} and id >= ${first} and operation = ${claimTask.name} group by 1
      ) as claims
      where (select status = 'running' and claim_id is not null from task_states
        where bank_id = ${ctx.bank.id} and memory_id = claims.task)`);
    const held = new Map(rows.map(({ task, latest }) => [task, latest]));
    return wanted.filter(({ id, from }) => held.get(id) === from);
  },

  async put(ctx, undos) {
    await reopenTasks(
      ctx,
      undos.map(({ id }) => id),
    );
    ctx.record({ kind: "task.claims_ended", detail: { count: undos.length } });
  },
};
