import { sql } from "drizzle-orm";
import type { Db } from "@/lib/core/kernel/context/context";
import { OPEN_JOBS } from "@/lib/core/kernel/jobs/table";

export type QueueStatus = Record<"waiting" | "running" | "failed" | "lag_seconds", number>;

/** The job queue across all banks and processes. */
export async function queueStatus(db: Db): Promise<QueueStatus> {
  const { rows } = await db.execute<QueueStatus>(sql`
    select count(*) filter (where state in ('queued', 'retrying'))::int as waiting,
           count(*) filter (where state = 'running')::int as running,
           count(*) filter (where state = 'failed')::int as failed,
           greatest(0, extract(epoch from now() - min(run_at) filter (where state in ('queued', 'retrying'))))::float8 as lag_seconds
    from ${OPEN_JOBS}`);
  return rows[0] as QueueStatus;
}
