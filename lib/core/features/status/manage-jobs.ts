import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import * as contract from "@/lib/contract/jobs";
import { Id } from "@/lib/contract/schemas/common";
import type { Job, JobState } from "@/lib/contract/schemas/job";
import { can, isLimited } from "@/lib/core/kernel/access/actor";
import type { Context } from "@/lib/core/kernel/context/context";
import { queueOf } from "@/lib/core/kernel/jobs/boss";
import { discardFailed, OPEN_JOBS, retryNow } from "@/lib/core/kernel/jobs/table";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { writableBanks } from "@/lib/core/kernel/request/writable-banks";
import { anyOf } from "@/lib/db/by-bank";

const milliseconds = (column: SQL): SQL => sql`floor(extract(epoch from ${column}) * 1000)::float`;

/** The unfinished jobs of the actor's banks and, for an admin, of the instance. */
function theirJobs({ actor }: Context): SQL {
  const seesInstance = can(actor, "admin") && !isLimited(actor);
  return sql`(exists (select from banks where banks.id = job.bank_id and ${writableBanks(actor)}) or (${seesInstance} and job.bank_id is null))`;
}

async function theirsAmong(ctx: Context, ids: string[]): Promise<string[]> {
  const { rows } = await ctx.db.execute<{ id: string }>(
    sql`select job.id from ${OPEN_JOBS} where ${theirJobs(ctx)} and ${anyOf(sql`job.id`, ids)}`,
  );
  return rows.map(({ id }) => id);
}

type JobRow = Omit<Job, "label" | "created_at" | "run_at"> & { created_ms: number; run_ms: number };

const CREATED_MS = milliseconds(sql`job.created_at`);

/** The actor's jobs that fit a condition, oldest first. */
export async function readJobs(ctx: Context, condition: SQL, limit: number): Promise<Job[]> {
  const { rows } = await ctx.db.execute<JobRow>(sql`
    select job.id, job.name, job.state, job.bank_id, job.error, job.attempts,
      (select coalesce(parent.name || ' / ' || own.session_name, own.name)
        from banks own left join banks parent on parent.id = own.parent_id where own.id = job.bank_id) as bank_name,
      ${CREATED_MS} as created_ms, ${milliseconds(sql`job.run_at`)} as run_ms
    from ${OPEN_JOBS} where ${condition} and ${theirJobs(ctx)}
    order by created_ms, job.id limit ${limit}`);
  const labels = new Map(queueOf(ctx.cairn).jobs.map(({ name, label }) => [name, label]));
  return rows.map(({ created_ms, run_ms, ...job }) => ({
    ...job,
    label: labels.get(job.name) ?? job.name,
    created_at: new Date(created_ms).toISOString(),
    run_at: new Date(run_ms).toISOString(),
  }));
}

export const listJobs = implement(
  contract.listJobs,
  async (ctx, { state, cursor, limit }) => {
    const after = readCursor(cursor, z.tuple([z.number(), Id]));
    const isInState = state ? sql`job.state = ${state}` : sql`true`;
    const isNext = after ? sql`(${CREATED_MS}, job.id) > (${after[0]}, ${after[1]})` : sql`true`;
    const found = await readJobs(ctx, sql`${isInState} and ${isNext}`, limit + 1);
    const totals = await ctx.db.execute<{ state: JobState; count: number }>(
      sql`select job.state, count(*)::int from ${OPEN_JOBS} where ${theirJobs(ctx)} group by 1`,
    );

    const counts = { queued: 0, running: 0, retrying: 0, failed: 0 };
    for (const total of totals.rows) counts[total.state] = total.count;
    const { rows, next_cursor } = toPage(found, limit, ({ created_at, id }) => [Date.parse(created_at), id]);
    return { jobs: rows, counts, next_cursor };
  },
  { transaction: "snapshot" },
);

export const retryJobs = implement(contract.retryJobs, async (ctx, { ids }) => {
  const { rowCount } = await ctx.db.execute(retryNow(await theirsAmong(ctx, ids)));
  ctx.afterCommit(() => queueOf(ctx.cairn).wake());
  ctx.notices.add({ kind: "jobs", account: ctx.actor.account?.id });
  return { retried: rowCount ?? 0 };
});

export const discardJobs = implement(contract.discardJobs, async (ctx, { ids }) => {
  const { rowCount } = await ctx.db.execute(discardFailed(await theirsAmong(ctx, ids)));
  ctx.notices.add({ kind: "jobs", account: ctx.actor.account?.id });
  return { discarded: rowCount ?? 0 };
});
