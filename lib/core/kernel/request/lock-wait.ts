// On Postgres a transaction that meets a lock gives its connection back, waits here, and runs again from its start.
import { setTimeout as sleep } from "node:timers/promises";
import { DrizzleQueryError } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import { type Cairn, resource } from "../context/cairn";
import type { Context, Db } from "../context/context";

/** How long a statement waits for a lock while it holds a connection. */
export const LOCK_TIMEOUT_MS = 50;
const MAX_WAIT_MS = 60_000;
const MAX_IN_LINE = 1_000;
const MAX_PAUSE_MS = 250;
const LOCK_NOT_AVAILABLE = "55P03";
const CANCELLED = "57014";

export interface Waiter {
  hasLeft?: () => boolean;
}

interface Line {
  length: number;
  /** Settles when all who are in it now have left it. */
  emptied: Promise<unknown>;
}

class LockBusy extends Error {
  constructor(readonly line: string) {
    super("Another transaction holds the lock.");
  }
}

/** Connections whose transaction is being run again, and so does not go to the back of a line. */
export const hasWaited = new WeakSet<Db>();

function linesOf(cairn: Cairn): Map<unknown, Line> {
  return resource(cairn, "lock-lines", () => new Map());
}

function codeOf(error: unknown): unknown {
  const cause = error instanceof DrizzleQueryError ? error.cause : error;
  return (cause as { code?: unknown } | undefined)?.code;
}

/** A lock that has no name gets a line of its own. */
function lineFor(error: unknown): unknown {
  if (error instanceof LockBusy) return error.line;
  if (codeOf(error) === LOCK_NOT_AVAILABLE) return undefined;
  throw error;
}

/** Runs a statement that may have to wait for the named lock. All who wait for one name form one line. */
export async function takeLock<T>(ctx: Context, name: string, statement: () => Promise<T>): Promise<T> {
  if (linesOf(ctx.cairn).has(name) && !hasWaited.has(ctx.db)) throw new LockBusy(name);
  try {
    return await statement();
  } catch (error) {
    // A row lock is two waits. If the first times out just as the second begins, Postgres reports a cancel.
    throw codeOf(error) === LOCK_NOT_AVAILABLE || codeOf(error) === CANCELLED ? new LockBusy(name) : error;
  }
}

/** For long work that has locked all its banks: from here on it waits for a row, since starting over would cost more. */
export async function stopGivingWay(ctx: Context): Promise<void> {
  await ctx.db.execute("set local lock_timeout to default");
}

function stillBusy(): CairnError {
  return new CairnError(
    "database_unavailable",
    "The bank is busy with a long change, such as an import. Nothing was changed. Try again shortly.",
    { retry_after: 5, busy: true },
  );
}

export function isBankBusy(error: unknown): boolean {
  return error instanceof CairnError && error.details.busy === true;
}

export function refuseIfLeft({ hasLeft }: Waiter): void {
  if (hasLeft?.()) throw new CairnError("invalid_input", "The request was cancelled. Nothing was changed.");
}

/** Repeats `attempt` until it meets no lock. Only the first in each line tries, so the rest cost nothing. */
export async function untilUnlocked<T>(
  cairn: Cairn,
  waiter: Waiter,
  attempt: (isRepeat: boolean) => Promise<T>,
): Promise<T> {
  const lines = linesOf(cairn);
  let name: unknown;
  try {
    return await attempt(false);
  } catch (error) {
    name = lineFor(error);
  }
  const deadline = cairn.clock().getTime() + MAX_WAIT_MS;
  function checkPatience(): void {
    refuseIfLeft(waiter);
    if (cairn.clock().getTime() > deadline) throw stillBusy();
  }

  for (;;) {
    const place = join(lines, name ?? waiter);
    try {
      while (!(await Promise.race([place.isFirst, sleep(MAX_PAUSE_MS, false)]))) checkPatience();
      for (let pause = 10; ; pause = Math.min(2 * pause, MAX_PAUSE_MS)) {
        checkPatience();
        try {
          return await attempt(true);
        } catch (error) {
          const waitedFor = name;
          name = lineFor(error);
          if (name !== waitedFor) break;
        }
        // However many lines there are, their attempts add up to about one connection.
        await sleep(Math.max(pause, (lines.size - 1) * LOCK_TIMEOUT_MS));
      }
    } finally {
      place.leave();
    }
  }
}

function join(lines: Map<unknown, Line>, name: unknown): { isFirst: Promise<true>; leave(): void } {
  const line = lines.get(name) ?? { length: 0, emptied: Promise.resolve() };
  if (line.length >= MAX_IN_LINE) throw stillBusy();
  lines.set(name, line);
  line.length += 1;
  const isFirst = line.emptied.then(() => true as const);
  let markLeft = (): void => {};
  const left = new Promise<void>((resolve) => {
    markLeft = resolve;
  });
  line.emptied = isFirst.then(() => left);
  return {
    isFirst,
    leave() {
      markLeft();
      line.length -= 1;
      if (line.length === 0) lines.delete(name);
    },
  };
}
