// For a job whose work is listed in the bank's own tables, where the next start or sweep finds it if the job is lost.
// Queued after the commit, it keeps the queue out of the write's transaction, and many writes share one statement.
import { type Cairn, resource } from "../context/cairn";
import type { BankContext } from "../context/context";
import { announce } from "../notices/announce";
import { runPrepared } from "../request/prepared";
import { queueOf } from "./boss";
import type { Envelope, NamedJob } from "./define";
import { DEFAULT_RETRIES, keyOf } from "./enqueue";
import { insertJobs } from "./table";

interface Wanted {
  job: NamedJob;
  bankId: string;
  delaySeconds: number;
}

interface Batch {
  wanted: Map<string, Wanted>;
  isOpen: boolean;
  queued: Promise<void>;
}

/** At most two: one that is being inserted, and one that gathers meanwhile. */
function batchesOf(cairn: Cairn): Batch[] {
  return resource(cairn, "jobs-to-queue", () => {
    cairn.onClose(() => jobsQueued(cairn));
    return [];
  });
}

function envelopeOf({ job, bankId }: Wanted): Envelope {
  return { job: job.name, bank_id: bankId, data: {} };
}

async function insert(cairn: Cairn, wanted: Map<string, Wanted>): Promise<void> {
  // In the order of their keys, so that two processes cannot deadlock.
  const rows = [...wanted]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, one]) => [
      JSON.stringify(envelopeOf(one)),
      key,
      one.job.retries ?? DEFAULT_RETRIES,
      new Date(Date.now() + one.delaySeconds * 1000),
    ]);
  const added = await runPrepared<{ key: string }>({ cairn, db: cairn.database.db }, insertJobs(rows));
  const fresh = added.flatMap(({ key }) => wanted.get(key) ?? []);
  announce(
    cairn,
    fresh.map(({ bankId }) => ({ kind: "jobs", bank: bankId })),
  );
  for (const seconds of new Set(fresh.map(({ delaySeconds }) => delaySeconds)))
    setTimeout(() => queueOf(cairn).wake(), seconds * 1000).unref();
}

function openBatch(cairn: Cairn): Batch {
  const batches = batchesOf(cairn);
  const last = batches.at(-1);
  if (last?.isOpen) return last;
  async function queue(): Promise<void> {
    await last?.queued;
    batch.isOpen = false;
    await insert(cairn, batch.wanted).catch((err) =>
      cairn.log.warn({ err }, "jobs could not be queued, and wait for the next sweep"),
    );
    batches.shift();
  }
  const batch: Batch = { wanted: new Map(), isOpen: true, queued: queue() };
  batches.push(batch);
  return batch;
}

export function enqueueAfterCommit(ctx: BankContext, job: NamedJob, delaySeconds: number): void {
  const { cairn } = ctx;
  const wanted = { job, bankId: ctx.bank.id, delaySeconds };
  ctx.afterCommit(() => {
    const batch = openBatch(cairn);
    batch.wanted.set(keyOf(envelopeOf(wanted)), wanted);
    // Another process must count the job once the reply is out. The embedded engine has none, and may be busy for long.
    return cairn.database.engine === "postgres" ? batch.queued : undefined;
  });
}

/** The keys of the bank's jobs that may not have reached the queue yet. */
export function keysBeingQueued(cairn: Cairn, bankId: string): string[] {
  const wanted = batchesOf(cairn).flatMap((batch) => [...batch.wanted]);
  return [...new Set(wanted.filter(([, one]) => one.bankId === bankId).map(([key]) => key))];
}

/** Settles once the jobs of the commits so far are in the queue. */
export async function jobsQueued(cairn: Cairn): Promise<void> {
  await batchesOf(cairn).at(-1)?.queued;
}
