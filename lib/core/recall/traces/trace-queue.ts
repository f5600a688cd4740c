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
const RETRY_AFTER_MS = [100, 500, 2000, 10_000];

interface Batch {
  traces: RecordedTrace[];
  isOpen: boolean;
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

async function storeInTurn(cairn: Cairn, traces: RecordedTrace[], earlier: Batch | undefined): Promise<void> {
  const batches = batchesOf(cairn);
  await earlier?.stored;
  await nextTurn();
  (batches[0] as Batch).isOpen = false;
  await storeOrRetry(cairn, traces, RETRY_AFTER_MS, storeUnlessLocked);
  batches.shift();
}

/** Stores a trace right after the reply, together with others that are waiting. */
export async function queueTrace(cairn: Cairn, trace: RecordedTrace): Promise<void> {
  const batches = batchesOf(cairn);
  const last = batches.at(-1);
  if (last?.isOpen && last.traces.length < MAX_BATCH) last.traces.push(trace);
  else {
    const traces = [trace];
    batches.push({ traces, isOpen: true, stored: storeInTurn(cairn, traces, last) });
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
  return batchesOf(cairn).findLast(({ traces }) => traces.some(matters))?.stored;
}
