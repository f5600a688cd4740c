// The one file that knows pg-boss's private tables, for what its API cannot do. Check it when pg-boss is upgraded.

import { type SQL, sql } from "drizzle-orm";
import { anyOf } from "@/lib/db/by-bank";
import { LEASE_SECONDS, QUEUE } from "./boss";

const JOBS = sql`pgboss.job`;
const IS_OURS = sql.raw(`name = '${QUEUE}'`);
const BANK_ID = sql`(data->>'bank_id')::uuid`;

export const QUEUE_EXISTS = sql`select 1 where to_regclass('pgboss.job') is not null`;
export const EMPTY_QUEUE = sql`delete from ${JOBS}; delete from pgboss.archive`;

/** A table `job` in Cairn's own words. A job that has completed or was cancelled is not in it. */
export const OPEN_JOBS = sql`(
  select id, data->>'job' as name, ${BANK_ID} as bank_id, data as envelope, singleton_key as key, retry_limit as retries,
    case state when 'created' then 'queued' when 'active' then 'running' when 'retry' then 'retrying' else 'failed' end as state,
    output->>'message' as error, retry_count + (started_on is not null)::int as attempts,
    created_on as created_at, start_after as run_at
  from ${JOBS} where ${IS_OURS} and (state <= 'active' or state = 'failed')) job`;

/** The row lock keeps workers off the job until the transaction ends. */
export function holdWaitingJob(key: string): SQL {
  return sql`select 1 from ${JOBS}
    where ${IS_OURS} and state = 'created' and policy = 'short' and coalesce(singleton_key, '') = ${key} for share`;
}

/** A lease runs from `started_on`. */
export function renewLeases(ids: string[]): SQL {
  return sql`update ${JOBS} set started_on = now() where ${IS_OURS} and id = any(${sql.param(ids)}::uuid[]) and state = 'active'`;
}

/** One attempt more than a failure gets, so that even a job without retries survives a kill. */
export function freeLapsed(all: boolean): SQL {
  return sql`update ${JOBS} set
      state = case when retry_count <= retry_limit then 'retry' else 'failed' end::pgboss.job_state,
      completed_on = case when retry_count <= retry_limit then null else now() end,
      output = '{"message": "Its process stopped before it finished."}'
    where ${IS_OURS} and state = 'active' and (${all} or started_on + expire_in < now())`;
}

/** Queues a running job again without using up an attempt. */
export function putBack(id: string): SQL {
  return sql`update ${JOBS} set state = 'retry', retry_limit = retry_limit + 1 where ${IS_OURS} and id = ${id} and state = 'active'`;
}

export function retryNow(ids: string[]): SQL {
  return sql`update ${JOBS}
    set state = 'retry', start_after = now(), completed_on = null, retry_limit = greatest(retry_limit, retry_count + 1)
    where ${IS_OURS} and state in ('failed', 'retry') and ${anyOf(sql`id`, ids)}`;
}

export function discardFailed(ids: string[]): SQL {
  return sql`delete from ${JOBS} where ${IS_OURS} and state = 'failed' and ${anyOf(sql`id`, ids)}`;
}

/** For banks that are being deleted. A job that is running finds its bank gone. */
export function dropJobsOf(bankIds: string[]): SQL {
  return sql`delete from ${JOBS} where ${IS_OURS} and id in (
    select id from ${JOBS} where ${IS_OURS} and ${anyOf(BANK_ID, bankIds)} for update skip locked)`;
}

/** Each row is a job's envelope, key, retries and time to run. It gives the keys of those that were not waiting yet. */
export function insertJobs(rows: unknown[]): SQL {
  return sql`insert into ${JOBS} (name, policy, data, singleton_key, retry_limit, start_after, retry_delay, retry_backoff, expire_in, keep_until)
    select ${QUEUE}, 'short', (job->>0)::jsonb, job->>1, (job->>2)::int, (job->>3)::timestamptz, 2, true, make_interval(secs => ${LEASE_SECONDS}), now() + interval '100 years'
    from json_array_elements(${JSON.stringify(rows)}::json) as job on conflict do nothing returning singleton_key as key`;
}
