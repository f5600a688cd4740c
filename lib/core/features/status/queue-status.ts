import { sql } from "drizzle-orm";
import type { Db } from "@/lib/core/kernel/context/context";
import { QUEUE } from "@/lib/core/kernel/jobs/boss";

export type QueueStatus = Record<"waiting" | "running" | "failed" | "lag_seconds", number>;

/** The job queue across all banks and processes. */
export async function queueStatus(db: Db): Promise<QueueStatus> {
  const { rows } = await db.execute<QueueStatus>(sql`
    select count(*) filter (where state < 'active')::int as waiting,
           count(*) filter (where state = 'active')::int as running,
           count(*) filter (where state = 'failed')::int as failed,
           greatest(0, extract(epoch from now() - min(start_after) filter (where state < 'active')))::float8 as lag_seconds
    from pgboss.job where name = ${QUEUE}`);
  return rows[0] as QueueStatus;
}
