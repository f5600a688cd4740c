import { createHash } from "node:crypto";
import { type SQL, sql } from "drizzle-orm";
import type PgBoss from "pg-boss";
import type { Cairn } from "../context/cairn";
import type { Notice, NoticeSet } from "../context/notice-set";
import { announce } from "../notices/announce";
import { QUEUE, queueOf } from "./boss";
import type { BankJob, NamedJob, PeriodicJob } from "./define";
import { holdWaitingJob } from "./table";

export const DEFAULT_RETRIES = 3;

export interface EnqueueOptions {
  delaySeconds?: number;
}

interface Executor {
  execute(query: SQL): PromiseLike<{ rows: unknown[] }>;
}

interface InBank {
  cairn: Cairn;
  db: Executor;
  bank: { id: string };
  /** Missing outside a transaction. */
  notices?: NoticeSet;
}

/** Jobs with one key are identical. */
export function keyOf(envelope: object): string {
  return createHash("sha256").update(JSON.stringify(envelope)).digest("base64url");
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
  { cairn, db, bank, notices }: InBank,
  job: NamedJob,
  data: unknown = {},
  { delaySeconds }: EnqueueOptions = {},
): Promise<void> {
  const envelope = { job: job.name, bank_id: bank.id, data };
  const key = keyOf(envelope);
  const queue = queueOf(cairn);
  // Holding the waiting job makes it run after this transaction, and so see these changes.
  const waiting = await db.execute(holdWaitingJob(key));
  if (waiting.rows.length === 0) {
    await queue.boss.send(QUEUE, envelope, {
      db: asBossDatabase(db),
      singletonKey: key,
      startAfter: delaySeconds ? new Date(Date.now() + delaySeconds * 1000) : undefined,
      retryLimit: job.retries ?? DEFAULT_RETRIES,
    });
    const queued: Notice = { kind: "jobs", bank: bank.id };
    if (notices) notices.add(queued);
    else announce(cairn, [queued]);
  }
  queue.wake();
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

function asBossDatabase(db: Executor): PgBoss.Db {
  return {
    async executeSql(text, values) {
      // Splitting on a capture leaves SQL at even places and parameter numbers at odd ones.
      const pieces = text
        .split(/\$(\d+)/)
        .map((piece, at) => (at % 2 === 0 ? sql.raw(piece) : sql.param(values[Number(piece) - 1] ?? null)));
      return await db.execute(sql.join(pieces));
    },
  };
}
