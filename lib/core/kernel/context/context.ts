import type { NodePgDatabase } from "drizzle-orm/node-postgres";
import type { Pool, PoolClient } from "pg";
import type { JsonObject } from "@/lib/contract/json";
import type { MemoryState } from "@/lib/db/schema/events";
import type { MemoryRow } from "@/lib/db/schema/memories";
import type { Actor } from "../access/actor";
import type { OpenedBank } from "../access/bank-role";
import type { Surface } from "../access/caller";
import type { Cairn } from "./cairn";
import type { NoticeSet } from "./notice-set";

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
  /** What open dashboards hear after the commit. An event adds its own, so this is for a change that records none. */
  notices: NoticeSet;
  /** The ids of the banks that this transaction has opened. */
  openedBanks: Set<string>;
  /** Adds an event to the bank's record, or to the account's when there is no bank. */
  record(event?: EventInput): void;
  /** The reply waits for the action, which must not throw. */
  afterCommit(action: () => void | Promise<void>): void;
  /** Whether nobody waits for the reply any more, so that a long read can stop. */
  hasLeft?: () => boolean;
  /** Adds to the reply's `warnings`. Missing where there is no reply, as in a job. */
  warn?: (message: string) => void;
}

export interface BankContext extends Context {
  bank: OpenedBank;
}

/** A creation has no `before`, and a permanent delete no `after`. */
export interface Change {
  before: MemoryRow | null;
  after: MemoryRow | null;
  /** The run that the write named. */
  runId?: string | null;
  /** Set by a rollback. It says for which parents the status must be worked out again. */
  undo?: { settlesParent(key: string): boolean };
}

/** Keeps something true to a bank's memories, in the transaction that changed them. */
export type Follower = (ctx: BankContext, changes: Change[]) => Promise<void>;
