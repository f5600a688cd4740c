import type { Cairn } from "../context/cairn";
import { openQueue, queueOf } from "./boss";
import type { AnyJob } from "./define";
import { freeLapsedJobs, supervise } from "./supervisor";
import { Worker } from "./worker";

/** Makes the queue ready for `enqueue` and, with `work`, runs its jobs in this process until Cairn closes. */
export async function startJobs(
  cairn: Cairn,
  jobs: readonly AnyJob[],
  { work }: { work: boolean },
): Promise<void> {
  const { boss } = await openQueue(cairn, jobs);
  cairn.onClose(() => boss.stop({ graceful: false }));
  if (work) await startWorker(cairn, jobs);
}

export async function startWorker(cairn: Cairn, jobs: readonly AnyJob[]): Promise<void> {
  const worker = new Worker(cairn, jobs);
  queueOf(cairn).wake = () => worker.wake();
  // One process owns an embedded database, so whatever was running belongs to a process that is gone.
  await freeLapsedJobs(cairn, { all: cairn.database.engine === "embedded" });
  cairn.onClose(supervise(cairn, jobs, worker));
  cairn.onClose(() => worker.stop());
  worker.wake();
}
