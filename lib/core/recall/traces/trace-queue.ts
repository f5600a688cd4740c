import { setImmediate as nextTurn } from "node:timers/promises";
import { type Cairn, resource } from "@/lib/core/kernel/context/cairn";
import { announce } from "@/lib/core/kernel/notices/announce";
import { asCairnError } from "@/lib/core/kernel/request/failure";
import { besideLocks, dbOver } from "@/lib/core/kernel/request/passing";
import { inTransaction } from "@/lib/db/pool";
import { storeTraces } from "./store-traces";
import type { RecordedTrace } from "./trace-rows";

const MAX_BATCH = 32;
/** With more batches than this unwritten, recalls wait, so that a slow database cannot make the queue grow. */
const MAX_BATCHES = 2;
/** When recalls follow each other closely, their traces gather for this long and share one transaction. */
const GATHER_MS = 500;
const RETRY_AFTER_MS = [100, 500, 2000, 10_000];

interface Batch {
  traces: RecordedTrace[];
  isOpen: boolean;
  /** Ends its wait for more traces. */
  hurry(): void;
  stored: Promise<void>;
}

/** Oldest first. They are written one at a time, so that they do not skip each other's use counts. */
function batchesOf(cairn: Cairn): Batch[] {
  return resource(cairn, "trace-queue", () => {
    cairn.onClose(() => tracesStored(cairn));
    return [];
  });
}

/** Gives those that it could not store. One that waited for a lock here would hold up the whole queue. */
function storeUnlessLocked(cairn: Cairn, traces: RecordedTrace[]): Promise<RecordedTrace[]> {
  return besideLocks(cairn, async (db, isLocked) => {
    const locked = traces.filter(({ banks }) => banks.some(isLocked));
    const free = traces.filter((trace) => !locked.includes(trace));
    return [...locked, ...(await storeTraces({ cairn, db }, free))];
  });
}

/** On the embedded engine this waits for the transaction that held the bank. */
function storeAgain(cairn: Cairn, traces: RecordedTrace[]): Promise<RecordedTrace[]> {
  return inTransaction(cairn.database.pool, (client) => storeTraces({ cairn, db: dbOver(client) }, traces));
}

/** What is not stored is tried again alone and outside the queue, so that it holds up nobody else's. */
async function storeOrRetry(
  cairn: Cairn,
  traces: RecordedTrace[],
  [delay, ...later]: number[],
  store = storeAgain,
): Promise<void> {
  const unstored = await store(cairn, traces).catch((error) => {
    asCairnError(cairn, error, { operation: "trace.store" });
    return traces;
  });
  const stored = traces.filter((trace) => !unstored.includes(trace));
  announce(
    cairn,
    stored.flatMap(({ banks }) => banks.map(({ id }) => ({ kind: "traces", bank: id }))),
  );
  for (const trace of unstored) {
    if (delay === undefined) cairn.log.warn({ trace_id: trace.id }, "a trace could not be stored");
    else setTimeout(() => void storeOrRetry(cairn, [trace], later), delay).unref();
  }
}

/** The first batch after a pause is due at once. */
function nextWait(cairn: Cairn): number {
  const last = resource(cairn, "trace-pace", () => ({ beganAt: Number.NEGATIVE_INFINITY }));
  const wait = performance.now() - last.beganAt < 2 * GATHER_MS ? GATHER_MS : 0;
  last.beganAt = performance.now();
  return wait;
}

function beginBatch(cairn: Cairn, trace: RecordedTrace): Batch {
  const batches = batchesOf(cairn);
  const earlier = batches.at(-1);
  let hurry = (): void => {};
  const due = new Promise<void>((resolve) => {
    const timer = setTimeout(resolve, nextWait(cairn));
    hurry = () => resolve(clearTimeout(timer));
  });
  async function store(): Promise<void> {
    await Promise.all([due, earlier?.stored]);
    await nextTurn();
    batch.isOpen = false;
    await storeOrRetry(cairn, batch.traces, RETRY_AFTER_MS, storeUnlessLocked);
    batches.shift();
  }
  const batch: Batch = { traces: [trace], isOpen: true, hurry, stored: store() };
  return batch;
}

/** Stores a trace after the reply, together with others that are waiting. */
export async function queueTrace(cairn: Cairn, trace: RecordedTrace): Promise<void> {
  const batches = batchesOf(cairn);
  const last = batches.at(-1);
  if (last?.isOpen && last.traces.length < MAX_BATCH) last.traces.push(trace);
  else {
    last?.hurry();
    batches.push(beginBatch(cairn, trace));
  }
  await batches.at(-1 - MAX_BATCHES)?.stored;
}

/** Settles once the traces queued so far are stored: those of one bank, given by id or name, or else all. */
export function tracesStored(cairn: Cairn, bankRef?: string): Promise<void> | undefined {
  const matters = ({ banks }: RecordedTrace): boolean =>
    bankRef === undefined ||
    banks.some(
      ({ id, name, parent_id }) => parent_id !== null || name === bankRef || id === bankRef.toLowerCase(),
    );
  const batch = batchesOf(cairn).findLast(({ traces }) => traces.some(matters));
  batch?.hurry();
  return batch?.stored;
}
