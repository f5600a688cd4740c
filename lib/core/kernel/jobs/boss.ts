import PgBoss from "pg-boss";
import type { Cairn } from "../context/cairn";
import type { AnyJob } from "./define";

/** All jobs share one queue, so an idle worker costs one query for each poll however many kinds there are. */
export const QUEUE = "cairn";

/** A running job renews its lease. One that does not, because its process died, is queued again. */
export const LEASE_SECONDS = 12;

const DAY_SECONDS = 24 * 60 * 60;

export interface Queue {
  boss: PgBoss;
  jobs: readonly AnyJob[];
  /** Tells this process's worker, if it has one, that a job is about to be committed. */
  wake(): void;
}

const queues = new WeakMap<Cairn["database"], Queue>();

export function queueOf(cairn: Cairn): Queue {
  const queue = queues.get(cairn.database);
  if (!queue) throw new Error("The job queue has not been started.");
  return queue;
}

export async function openQueue(cairn: Cairn, jobs: readonly AnyJob[]): Promise<Queue> {
  const boss = new PgBoss({
    db: { executeSql: (text, values) => runOnPool(cairn, text, values) },
    // The worker does this upkeep itself, on fewer timers.
    supervise: false,
    schedule: false,
    archiveCompletedAfterSeconds: DAY_SECONDS,
    archiveFailedAfterSeconds: 14 * DAY_SECONDS,
    deleteAfterSeconds: 1,
    // A job that has not run is never dropped, however long the server was off.
    retentionDays: 36_500,
    expireInSeconds: LEASE_SECONDS,
    retryDelay: 2,
    retryBackoff: true,
  });
  boss.on("error", (err) => cairn.log.error({ err }, "the job queue failed"));
  await boss.start();
  // The `short` policy keeps one waiting job for each key.
  await boss.createQueue(QUEUE, { name: QUEUE, policy: "short" });
  const queue = { boss, jobs, wake: () => {} };
  queues.set(cairn.database, queue);
  return queue;
}

async function runOnPool(cairn: Cairn, text: string, values: unknown[]): Promise<{ rows: unknown[] }> {
  const client = await cairn.database.pool.connect();
  try {
    return await client.query(text, values);
  } catch (error) {
    // pg-boss sends scripts that begin a transaction, and a failed one would go back to the pool still open.
    await client.query("rollback").catch(() => {});
    throw error;
  } finally {
    client.release();
  }
}
