import type { InputOf, OperationName, OutputOf } from "@/lib/contract";
import type { ErrorCode, ErrorDetails, Result } from "@/lib/contract/errors";
import { MAX_CALLS_PER_ACTION } from "@/lib/web/actions/limits";
import type { Outcome } from "@/lib/web/actions/perform-for-browser";
import { performAction } from "./perform-action";

export class OperationError extends Error {
  constructor(
    message: string,
    readonly code: ErrorCode,
    readonly details: ErrorDetails = {},
  ) {
    super(message);
  }
}

export function hasCode(error: unknown, code: ErrorCode): boolean {
  return error instanceof OperationError && error.code === code;
}

/** The server says that it is gone, or no longer for this account to see. */
export function isOutOfReach(error: unknown): boolean {
  return hasCode(error, "not_found") || hasCode(error, "forbidden") || hasCode(error, "unauthorized");
}

const UNREACHABLE: Outcome = {
  ok: false,
  code: "unreachable",
  error: "The server did not answer. Check the connection and try again, or reload the page.",
};

interface Waiting {
  name: OperationName;
  input: unknown;
  signal?: AbortSignal;
  settle: (outcome: Outcome) => void;
}

let waiting: Waiting[] = [];
let sending = false;

/** Next runs server actions one at a time, so calls made meanwhile travel together in the next one. */
async function sendWaiting(): Promise<void> {
  for (;;) {
    // TanStack Query has already given up on a call whose signal is aborted.
    waiting = waiting.filter(({ signal }) => !signal?.aborted);
    const batch = waiting.splice(0, MAX_CALLS_PER_ACTION);
    if (batch.length === 0) break;
    const outcomes = await send(batch);
    for (const [index, { settle }] of batch.entries()) settle(outcomes[index] ?? UNREACHABLE);
  }
  sending = false;
}

async function send(batch: Waiting[]): Promise<Outcome[]> {
  try {
    const calls = JSON.stringify(batch.map(({ name, input }) => ({ name, input })));
    const reply: Result<Outcome[]> = JSON.parse(await performAction(calls));
    return reply.ok ? reply.data : batch.map(() => reply);
  } catch {
    return [];
  }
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
}

/** Runs an operation as the signed-in account. A refusal is thrown as an `OperationError`. */
export async function request<Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
  signal?: AbortSignal,
): Promise<Done<Name>> {
  const outcome = await new Promise<Outcome>((settle) => {
    waiting.push({ name, input, signal, settle });
    if (sending) return;
    sending = true;
    setTimeout(sendWaiting);
  });
  if (!outcome.ok) throw new OperationError(outcome.error, outcome.code, outcome);
  if (outcome.has_destroyed) for (const listener of destroyListeners) listener();
  return { output: outcome.data as OutputOf<Name>, requestId: outcome.request_id as string };
}

/** Like `request`, for a caller that wants only the reply. */
export async function call<Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
  signal?: AbortSignal,
): Promise<OutputOf<Name>> {
  return (await request(name, input, signal)).output;
}
