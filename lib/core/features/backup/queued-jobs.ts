// The queue's tables belong to pg-boss and change with it, so a backup holds only what each unfinished job is.
import type pg from "pg";
import PgBoss from "pg-boss";
import { LEASE_SECONDS, QUEUE } from "@/lib/core/kernel/jobs/boss";
import type { Row, Section } from "./file";

export const QUEUED_JOBS: Section = {
  table: "(queued jobs)",
  columns: ["data", "key", "retries", "start_after"],
};

export async function hasQueue(client: pg.ClientBase): Promise<boolean> {
  return (await client.query("select 1 where to_regclass('pgboss.job') is not null")).rowCount === 1;
}

/** Makes the queue's tables in a database that no server has opened yet. */
export async function installQueue(pool: pg.Pool): Promise<void> {
  const db = { executeSql: (text: string, values: unknown[]) => pool.query(text, values) };
  const boss = await new PgBoss({ db, supervise: false, schedule: false }).start();
  await boss.createQueue(QUEUE, { name: QUEUE, policy: "short" });
  await boss.stop({ graceful: false });
}

/** Periodic jobs have no bank, and queue themselves again. */
export const QUEUED_JOBS_QUERY = `
  select data::text, singleton_key, retry_limit::text, start_after::text from pgboss.job
  where name = '${QUEUE}' and state <= 'active' and data->>'bank_id' is not null`;

export async function requeueJobs(client: pg.ClientBase, rows: Row[]): Promise<void> {
  await client.query(
    `insert into pgboss.job (name, policy, data, singleton_key, retry_limit, start_after, retry_delay, retry_backoff, expire_in, keep_until)
     select $1, 'short', (job->>0)::jsonb, job->>1, (job->>2)::int, (job->>3)::timestamptz, 2, true, make_interval(secs => $3), now() + interval '100 years'
     from json_array_elements($2::json) as job on conflict do nothing`,
    [QUEUE, JSON.stringify(rows), LEASE_SECONDS],
  );
}
