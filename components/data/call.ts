import { hashKey } from "@tanstack/react-query";
import type { InputOf, OperationName, OutputOf } from "@/lib/contract";
import type { Outcome } from "@/lib/web/actions/perform-for-browser";
import { OperationError } from "./operation-error";
import { sendRead } from "./send-read";
import { sendWrite } from "./send-write";
import { checkConnection } from "./updates/connection";
import { noteOwnWrite } from "./updates/own-writes";
import { takePrefetched } from "./updates/page-data";

export { hasCode, isOutOfReach, OperationError } from "./operation-error";

/** The two clicks of a double click are at most this far apart, by the systems' defaults. */
const DOUBLE_CLICK_MS = 500;

let reads: ReadonlySet<string> = new Set();

/** The page names the operations that only read, which spares the browser the whole contract. */
export function declareReads(names: string[]): void {
  reads = new Set(names);
}

const destroyListeners = new Set<() => void>();

/** Listens for any call that removes something for good. Returns the way to stop. */
export function onDestroyed(listener: () => void): () => void {
  destroyListeners.add(listener);
  return () => destroyListeners.delete(listener);
}

export interface Done<Name extends OperationName> {
  output: OutputOf<Name>;
  /** Undo rolls this back. */
  requestId: string;
  /** It was the second half of a double submit, and shares the first one's result. */
  isRepeat: boolean;
}

let lastWrite: { what: string; outcome: Promise<Outcome>; repeatsUntil: number } | undefined;

/** A write is not sent twice in a row while it is under way, or within the time of a double click. */
function writeOnce(name: string, input: unknown): { outcome: Promise<Outcome>; isRepeat: boolean } {
  const what = hashKey([name, input]);
  const now = performance.now();
  if (lastWrite?.what === what && now < lastWrite.repeatsUntil) return { ...lastWrite, isRepeat: true };

  const write = { what, outcome: sendWrite(name, input), repeatsUntil: Number.POSITIVE_INFINITY };
  lastWrite = write;
  void write.outcome.then((outcome) => {
    write.repeatsUntil = outcome.ok ? now + DOUBLE_CLICK_MS : 0;
    // Its input and reply may hold a password or a key.
    setTimeout(() => {
      if (lastWrite === write) lastWrite = undefined;
    }, DOUBLE_CLICK_MS);
    noteOwnWrite(outcome.ok ? outcome.changes : undefined);
    if (outcome.has_destroyed) for (const listener of destroyListeners) listener();
  });
  return { ...write, isRepeat: false };
}

async function read(name: string, input: unknown, signal?: AbortSignal): Promise<Outcome> {
  if (reads.has(name)) return takePrefetched(name, input) ?? sendRead(name, input, signal);
  return sendWrite(name, input);
}

/** Runs an operation as the signed-in account. A refusal is thrown as an `OperationError`. */
export async function request<Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
  signal?: AbortSignal,
): Promise<Done<Name>> {
  const onlyReads = reads.has(name) || (input as { dry_run?: boolean }).dry_run;
  const sent = onlyReads ? { outcome: read(name, input, signal), isRepeat: false } : writeOnce(name, input);
  const outcome = await sent.outcome;
  if (outcome.ok)
    return {
      output: outcome.data as OutputOf<Name>,
      requestId: outcome.request_id as string,
      isRepeat: sent.isRepeat,
    };
  if (outcome.code === "unreachable" && !signal?.aborted) checkConnection();
  throw new OperationError(outcome);
}

/** Like `request`, for a caller that wants only the reply. */
export async function call<Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
  signal?: AbortSignal,
): Promise<OutputOf<Name>> {
  return (await request(name, input, signal)).output;
}
