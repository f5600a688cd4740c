import { JOBS } from "@/lib/core/assemble/jobs";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { jobsQueued } from "@/lib/core/kernel/jobs/after-commit";
import type { AnyJob } from "@/lib/core/kernel/jobs/define";
import { runJob, takeJob } from "@/lib/core/kernel/jobs/run-job";
import { asWork } from "./bank-naming";

/** Runs queued jobs one by one, without waiting for delays or retries, until none is left. Counts attempts. */
export async function drainJobs(
  cairn: Cairn,
  jobs: readonly AnyJob[] = JOBS,
): Promise<{ completed: number; failed: number }> {
  const counts = { completed: 0, failed: 0 };
  const { signal } = new AbortController();
  for (;;) {
    await jobsQueued(cairn);
    const taken = await takeJob(cairn, { early: true });
    if (!taken) return counts;
    counts[
      (await asWork(taken.data.job, () => runJob(cairn, jobs, taken, signal))) ? "completed" : "failed"
    ]++;
  }
}
