import type { Cairn } from "../context/cairn";
import { LEASE_SECONDS, QUEUE, queueOf } from "./boss";
import { type AnyJob, isPeriodic } from "./define";
import { enqueuePeriodic } from "./enqueue";
import type { Worker } from "./worker";

const TICK_MS = (LEASE_SECONDS * 1000) / 3;

/** Renews this process's leases, frees those of dead ones and queues periodic jobs. Returns how to stop it. */
export function supervise(cairn: Cairn, jobs: readonly AnyJob[], worker: Worker): () => Promise<void> {
  const queuedIntervals = new Map<string, number>();
  let ticking: Promise<void> | undefined;

  async function tick(): Promise<void> {
    await renewLeases(cairn, worker.runningIds);
    await freeLapsedJobs(cairn);
    for (const job of jobs.filter(isPeriodic)) {
      const interval = Math.floor(Date.now() / 1000 / job.everySeconds);
      if (queuedIntervals.get(job.name) === interval) continue;
      await enqueuePeriodic(cairn, job);
      queuedIntervals.set(job.name, interval);
    }
  }

  const timer = setInterval(() => {
    ticking ??= tick()
      .catch((err) => cairn.log.warn({ err }, "the job queue could not be tended"))
      .finally(() => {
        ticking = undefined;
      });
  }, TICK_MS).unref();

  return async () => {
    clearInterval(timer);
    await ticking;
  };
}

/** A lease runs from `started_on`. */
async function renewLeases(cairn: Cairn, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await cairn.database.pool.query(
    `update pgboss.job set started_on = now() where name = $1 and id = any($2::uuid[]) and state = 'active'`,
    [QUEUE, ids],
  );
}

/** With `all`, every running job counts as lapsed: the caller knows that no other process is alive. */
export async function freeLapsedJobs(cairn: Cairn, { all = false } = {}): Promise<void> {
  // One attempt more than a failure gets, so that even a job without retries survives a kill.
  const { rowCount } = await cairn.database.pool.query(
    `update pgboss.job set
       state = case when retry_count <= retry_limit then 'retry' else 'failed' end::pgboss.job_state,
       completed_on = case when retry_count <= retry_limit then null else now() end,
       output = '{"message": "Its process stopped before it finished."}'
     where name = $1 and state = 'active' and ($2 or started_on + expire_in < now())`,
    [QUEUE, all],
  );
  if (rowCount) queueOf(cairn).wake();
}
