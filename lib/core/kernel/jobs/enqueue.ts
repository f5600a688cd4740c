import { createHash } from "node:crypto";
import type { Cairn } from "../context/cairn";
import type { BankContext, Db } from "../context/context";
import type { Notice, NoticeSet } from "../context/notice-set";
import { announce } from "../notices/announce";
import { runPrepared } from "../request/prepared";
import { QUEUE, queueOf } from "./boss";
import type { BankJob, NamedJob, PeriodicJob } from "./define";
import { holdWaitingJob } from "./table";

const DEFAULT_RETRIES = 3;

export interface EnqueueOptions {
  delaySeconds?: number;
}

interface InBank {
  cairn: Cairn;
  db: Db;
  bank: { id: string };
  /** Missing outside a transaction. */
  notices?: NoticeSet;
}

/** Queues a job in the caller's transaction. One identical to a job that is still waiting merges with it. */
export function enqueue<Data>(
  ctx: InBank,
  job: BankJob<Data>,
  data: Data,
  options?: EnqueueOptions,
): Promise<void> {
  return enqueueNamed(ctx, job, data, options);
}

/** `enqueue` for a job that a later layer defines, so that the caller cannot import it. */
export async function enqueueNamed(
  ctx: InBank,
  job: NamedJob,
  data: unknown = {},
  { delaySeconds = 0 }: EnqueueOptions = {},
): Promise<void> {
  await send(ctx, job, data, delaySeconds);
}

function keyOf(job: NamedJob, bankId: string, data: unknown): string {
  return createHash("sha256")
    .update(JSON.stringify({ job: job.name, bank_id: bankId, data }))
    .digest("base64url");
}

/** Gives the milliseconds until the job is due. */
async function send(
  { cairn, db, bank, notices }: InBank,
  job: NamedJob,
  data: unknown,
  delaySeconds: number,
): Promise<number> {
  const key = keyOf(job, bank.id, data);
  const queue = queueOf(cairn);
  // Holding the waiting job makes it run after this transaction, and so see these changes.
  const [waiting] = await runPrepared<{ due_in: number }>({ cairn, db }, holdWaitingJob(key));
  if (waiting) {
    if (waiting.due_in <= 0) queue.wake();
    return waiting.due_in;
  }
  const id = await queue.boss.send(
    QUEUE,
    { job: job.name, bank_id: bank.id, data },
    {
      db: { executeSql: (text, values) => db.$client.query(text, values) },
      singletonKey: key,
      startAfter: delaySeconds,
      retryLimit: job.retries ?? DEFAULT_RETRIES,
    },
  );
  const queued: Notice = { kind: "jobs", bank: bank.id };
  if (notices) notices.add(queued);
  else announce(cairn, [queued]);
  setTimeout(() => queue.wake(), delaySeconds * 1000).unref();
  // Without an id, another process has just queued the same job.
  return id ? delaySeconds * 1000 : 0;
}

/**
 * For a job whose work is listed in the bank's own tables, where the next start or sweep finds it if this is lost.
 * The write then commits with nothing but its bank, and of a burst of writes only the first asks the queue.
 */
export function enqueueAfterCommit(ctx: BankContext, job: NamedJob, delaySeconds: number): void {
  const { cairn, bank } = ctx;
  ctx.afterCommit(async () => {
    const { notBefore } = queueOf(cairn);
    const [key, now] = [keyOf(job, bank.id, {}), performance.now()];
    if ((notBefore.get(key) ?? 0) > now) return;
    await send({ cairn, db: cairn.database.db, bank }, job, {}, delaySeconds).then(
      (dueIn) => notBefore.set(key, now + dueIn),
      (err) =>
        cairn.log.warn({ err, job: job.name }, "a job could not be queued, and waits for the next sweep"),
    );
  });
}

/** `enqueue` for code that is not in a transaction. */
export function enqueueFor<Data>(
  cairn: Cairn,
  job: BankJob<Data>,
  bankId: string,
  data: Data,
  options?: EnqueueOptions,
): Promise<void> {
  return enqueue({ cairn, db: cairn.database.db, bank: { id: bankId } }, job, data, options);
}

/** Does nothing if any process has already queued this job in the present interval. */
export async function enqueuePeriodic(cairn: Cairn, job: PeriodicJob): Promise<void> {
  await queueOf(cairn).boss.send(
    QUEUE,
    { job: job.name, bank_id: null, data: {} },
    { singletonKey: job.name, singletonSeconds: job.everySeconds, retryLimit: job.retries ?? 1, priority: 1 },
  );
}
