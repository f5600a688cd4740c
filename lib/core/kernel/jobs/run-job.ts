import { eq } from "drizzle-orm";
import type PgBoss from "pg-boss";
import { banks } from "@/lib/db/schema/banks";
import type { Cairn } from "../context/cairn";
import { isBankBusy } from "../request/lock-wait";
import { QUEUE, queueOf } from "./boss";
import { type AnyJob, type Envelope, isPeriodic } from "./define";
import { describeFailure } from "./failure";
import { putBack } from "./table";

export type TakenJob = PgBoss.JobWithMetadata<Envelope>;

export async function takeJob(cairn: Cairn, { early = false } = {}): Promise<TakenJob | undefined> {
  const options = { includeMetadata: true, ignoreStartAfter: early } as const;
  const [taken] = await queueOf(cairn).boss.fetch<Envelope>(QUEUE, options);
  return taken;
}

/** Runs a job that was taken from the queue, records how it ended, and says whether it succeeded. */
export async function runJob(
  cairn: Cairn,
  jobs: readonly AnyJob[],
  taken: TakenJob,
  signal: AbortSignal,
): Promise<boolean> {
  const { boss } = queueOf(cairn);
  const { job: name, bank_id: bankId, data } = taken.data;
  try {
    const job = jobs.find((candidate) => candidate.name === name);
    if (!job) throw new Error(`This version of Cairn has no job named ${name}.`);
    if (isPeriodic(job)) await job.run(cairn, { signal });
    else if (bankId && (await bankExists(cairn, bankId)))
      await job.run(cairn, { bankId, data: data as never, signal });
  } catch (err) {
    if (signal.aborted || isBankBusy(err)) {
      // A shutdown or a busy bank is not the job's fault.
      await cairn.database.db.execute(putBack(taken.id));
      return false;
    }
    if (!bankId || (await bankExists(cairn, bankId))) {
      cairn.log.warn({ err, job: name, job_id: taken.id }, "a job failed");
      await boss.fail(QUEUE, taken.id, { message: describeFailure(err) });
      return false;
    }
  }
  // A periodic job's row stays, as the mark that its interval has been served.
  await (bankId ? boss.deleteJob(QUEUE, taken.id) : boss.complete(QUEUE, taken.id));
  return true;
}

async function bankExists(cairn: Cairn, id: string): Promise<boolean> {
  return (await cairn.database.db.$count(banks, eq(banks.id, id))) > 0;
}
