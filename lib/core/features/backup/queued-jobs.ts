// The queue's tables belong to pg-boss and change with it, so a backup holds only what each unfinished job is.
import { sql } from "drizzle-orm";
import type pg from "pg";
import PgBoss from "pg-boss";
import { QUEUE } from "@/lib/core/kernel/jobs/boss";
import { insertJobs, OPEN_JOBS, QUEUE_EXISTS } from "@/lib/core/kernel/jobs/table";
import { render } from "@/lib/db/prepared";
import type { Row, Section } from "./file";

export const QUEUED_JOBS: Section = {
  table: "(queued jobs)",
  columns: ["data", "key", "retries", "start_after"],
};

export async function hasQueue(client: pg.ClientBase): Promise<boolean> {
  return (await client.query(render(QUEUE_EXISTS))).rowCount === 1;
}

/** Makes the queue's tables in a database that no server has opened yet. */
export async function installQueue(pool: pg.Pool): Promise<void> {
  const db = { executeSql: (text: string, values: unknown[]) => pool.query(text, values) };
  const boss = await new PgBoss({ db, supervise: false, schedule: false }).start();
  await boss.createQueue(QUEUE, { name: QUEUE, policy: "short" });
  await boss.stop({ graceful: false });
}

/** Periodic jobs have no bank, and queue themselves again. */
export const QUEUED_JOBS_QUERY = render(sql`
  select envelope::text, key, retries::text, run_at::text from ${OPEN_JOBS} where state <> 'failed' and bank_id is not null`).text;

export async function requeueJobs(client: pg.ClientBase, rows: Row[]): Promise<void> {
  await client.query(render(insertJobs(rows)));
}
