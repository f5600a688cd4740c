import type { NodePgDatabase } from "drizzle-orm/node-postgres";
import type { Pool, PoolClient } from "pg";
import type { JsonObject } from "@/lib/contract/json";
import type { MemoryState } from "@/lib/db/schema/events";
import type { Actor } from "../access/actor";
import type { OpenedBank } from "../access/bank-role";
import type { Surface } from "../access/caller";
import { markLocked } from "../request/passing";
import type { Cairn } from "./cairn";

/** The runner owns the transaction, so an operation cannot start another. */
export type Db = Omit<NodePgDatabase, "transaction"> & { $client: Pool | PoolClient };

/** Ids and settings only: an event outlives the contents that it is about. */
export interface EventInput {
  /** Default: the operation's name. */
  kind?: string;
  memory_id?: string;
  before?: MemoryState | null;
  after?: MemoryState | null;
  run_id?: string | null;
  detail?: JsonObject;
}

export interface PendingEvent extends EventInput {
  bank_id: string | null;
  at: Date;
}

export interface Context {
  cairn: Cairn;
  db: Db;
  actor: Actor;
  surface: Surface;
  operation: string;
  requestId: string;
  runId: string | null;
  now: Date;
  pendingEvents: PendingEvent[];
  /** The ids of the banks that this transaction has opened. */
  openedBanks: Set<string>;
  /** Adds an event to the bank's record, or to the account's when there is no bank. */
  record(event?: EventInput): void;
  afterCommit(action: () => void): void;
  /** Adds to the reply's `warnings`. Missing where there is no reply, as in a job. */
  warn?: (message: string) => void;
}

export interface BankContext extends Context {
  bank: OpenedBank;
}

export function inBank(ctx: Context, bank: OpenedBank, locked: boolean): BankContext {
  if (locked) markLocked(ctx, bank);
  // Read after the lock is won, and never before the last write, so that a bank's times follow commit order.
  const now = locked ? new Date(Math.max(ctx.cairn.clock().getTime(), bank.changed_at.getTime())) : ctx.now;
  ctx.openedBanks.add(bank.id);
  const record = (event: EventInput = {}): void => {
    ctx.pendingEvents.push({ ...event, bank_id: bank.id, at: now });
  };
  return { ...ctx, bank, now, record };
}
