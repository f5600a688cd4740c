import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import * as contract from "@/lib/contract/jobs";
import { Id } from "@/lib/contract/schemas/common";
import type { Job, JobState } from "@/lib/contract/schemas/job";
import { can, isLimited } from "@/lib/core/kernel/access/actor";
import type { Context } from "@/lib/core/kernel/context/context";
import { QUEUE, queueOf } from "@/lib/core/kernel/jobs/boss";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { writableBanks } from "@/lib/core/kernel/request/writable-banks";

const STATE = sql`case job.state when 'created' then 'queued' when 'active' then 'running' when 'retry' then 'retrying' else 'failed' end`;
const BANK_ID = sql`(job.data->>'bank_id')::uuid`;
const milliseconds = (column: SQL): SQL => sql`floor(extract(epoch from ${column}) * 1000)::float`;

/** The unfinished jobs of the actor's banks and, for an admin, of the instance. */
function theirJobs({ actor }: Context): SQL {
  const seesInstance = can(actor, "admin") && !isLimited(actor);
  return sql`job.name = ${QUEUE} and job.state not in ('completed', 'cancelled') and (
    exists (select from banks where banks.id = ${BANK_ID} and ${writableBanks(actor)}) or (${seesInstance} and ${BANK_ID} is null))`;
}

type JobRow = Omit<Job, "label" | "created_at" | "run_at"> & { created_ms: number; run_ms: number };

export const listJobs = implement(
  contract.listJobs,
  async (ctx, { state, cursor, limit }) => {
    const after = readCursor(cursor, z.tuple([z.number(), Id]));
    const created = milliseconds(sql`job.created_on`);
    const found = await ctx.db.execute<JobRow>(sql`
      select job.id, job.data->>'job' as name, ${STATE} as state, ${BANK_ID} as bank_id, job.output->>'message' as error,
        (select coalesce(parent.name || ' / ' || own.session_name, own.name)
          from banks own left join banks parent on parent.id = own.parent_id where own.id = ${BANK_ID}) as bank_name,
        job.retry_count + (job.started_on is not null)::int as attempts,
        ${created} as created_ms, ${milliseconds(sql`job.start_after`)} as run_ms
      from pgboss.job job
      where ${theirJobs(ctx)} and ${state ? sql`${STATE} = ${state}` : sql`true`}
        and ${after ? sql`(${created}, job.id) > (${after[0]}, ${after[1]})` : sql`true`}
      order by created_ms, job.id limit ${limit + 1}`);
    const totals = await ctx.db.execute<{ state: JobState; count: number }>(
      sql`select ${STATE} as state, count(*)::int from pgboss.job job where ${theirJobs(ctx)} group by 1`,
    );

    const counts = { queued: 0, running: 0, retrying: 0, failed: 0 };
    for (const total of totals.rows) counts[total.state] = total.count;
    const labels = new Map(queueOf(ctx.cairn).jobs.map(({ name, label }) => [name, label]));
    const { rows, next_cursor } = toPage(found.rows, limit, ({ created_ms, id }) => [created_ms, id]);
    const jobs = rows.map(({ created_ms, run_ms, ...job }) => ({
      ...job,
      label: labels.get(job.name) ?? job.name,
      created_at: new Date(created_ms).toISOString(),
      run_at: new Date(run_ms).toISOString(),
    }));
    return { jobs, counts, next_cursor };
  },
  { transaction: "snapshot" },
);

export const retryJobs = implement(contract.retryJobs, async (ctx, { ids }) => {
  const { rowCount } = await ctx.db.execute(sql`
    update pgboss.job job
    set state = 'retry', start_after = now(), completed_on = null, retry_limit = greatest(retry_limit, retry_count + 1)
    where ${theirJobs(ctx)} and job.state in ('failed', 'retry') and job.id = any(${sql.param(ids)}::uuid[])`);
  ctx.afterCommit(() => queueOf(ctx.cairn).wake());
  return { retried: rowCount ?? 0 };
});

export const discardJobs = implement(contract.discardJobs, async (ctx, { ids }) => {
  const { rowCount } = await ctx.db.execute(sql`
    delete from pgboss.job job where ${theirJobs(ctx)} and job.state = 'failed' and job.id = any(${sql.param(ids)}::uuid[])`);
  return { discarded: rowCount ?? 0 };
});
