import type { Cairn } from "../context/cairn";
import { LEASE_SECONDS, queueOf } from "./boss";
import { type AnyJob, isPeriodic } from "./define";
import { enqueuePeriodic } from "./enqueue";
import { freeLapsed, renewLeases } from "./table";
import type { Worker } from "./worker";

const TICK_MS = (LEASE_SECONDS * 1000) / 3;

/** Renews this process's leases, frees those of dead ones and queues periodic jobs. Returns how to stop it. */
export function supervise(cairn: Cairn, jobs: readonly AnyJob[], worker: Worker): () => Promise<void> {
  const queuedIntervals = new Map<string, number>();
  let ticking: Promise<void> | undefined;

  async function tick(): Promise<void> {
    if (worker.runningIds.length > 0) await cairn.database.db.execute(renewLeases(worker.runningIds));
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

/** With `all`, every running job counts as lapsed: the caller knows that no other process is alive. */
export async function freeLapsedJobs(cairn: Cairn, { all = false } = {}): Promise<void> {
  const { rowCount } = await cairn.database.db.execute(freeLapsed(all));
  if (rowCount) queueOf(cairn).wake();
}
