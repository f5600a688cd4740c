import { drizzle } from "drizzle-orm/node-postgres";
import type { PoolClient } from "pg";
import { beginning } from "@/lib/db/citus";
import type { Queryable } from "@/lib/db/embedded/session-transaction";
import type { Cairn } from "../context/cairn";
import type { Db } from "../context/context";
import { hasWaited, LOCK_TIMEOUT_MS, refuseIfLeft, untilUnlocked, type Waiter } from "./lock-wait";
import { dbOver, WITHOUT_SYNC } from "./passing";

/** `snapshot` sees one state throughout and cannot write. `none` runs each statement by itself. */
export type TransactionMode = "atomic" | "snapshot" | "none";

export interface TransactionOwner extends Waiter {
  /** It is a read, and writes at most the record of that. On the embedded engine it can pass a long transaction. */
  isRead?: boolean;
}

function beginningOf(cairn: Cairn, mode: "atomic" | "snapshot"): string[] {
  if (mode === "snapshot") return ["begin isolation level repeatable read read only"];
  return beginning(cairn.database, `set local lock_timeout = ${LOCK_TIMEOUT_MS}`);
}
const handles = new WeakMap<PoolClient, Db>();
const transactions = new WeakSet<Db>();

export function isTransaction(db: Db): boolean {
  return transactions.has(db);
}

export async function commitWithoutSync(db: Db): Promise<void> {
  await db.execute(WITHOUT_SYNC);
}

function handleFor(client: PoolClient): Db {
  let handle = handles.get(client);
  if (!handle) {
    handle = drizzle(client);
    handles.set(client, handle);
    transactions.add(handle);
    // A cut connection fails the query in flight. Unheard, its error event would also end the process.
    client.on("error", () => {});
  }
  return handle;
}

/** `work` may be rolled back and run again, so it must change nothing outside the database. */
export function inTransaction<T>(
  cairn: Cairn,
  mode: TransactionMode,
  owner: TransactionOwner,
  work: (db: Db) => Promise<T>,
): Promise<T> {
  const { session, db } = cairn.database;
  if (mode === "none") return work(session ? dbOver(session.reader()) : db);

  async function start(handle: Db): Promise<T> {
    refuseIfLeft(owner);
    return work(handle);
  }
  if (!session) return untilUnlocked(cairn, owner, (isRepeat) => onPostgres(cairn, mode, isRepeat, start));

  function onSession(transaction: Queryable): Promise<T> {
    const handle = dbOver(transaction);
    transactions.add(handle);
    return start(handle);
  }
  return owner.isRead ? session.read(onSession) : session.own(onSession, { readOnly: mode === "snapshot" });
}

async function onPostgres<T>(
  cairn: Cairn,
  mode: "atomic" | "snapshot",
  isRepeat: boolean,
  work: (db: Db) => Promise<T>,
): Promise<T> {
  const client = await cairn.database.pool.connect();
  const db = handleFor(client);
  if (isRepeat) hasWaited.add(db);
  let broken = false;
  try {
    for (const statement of beginningOf(cairn, mode)) await client.query(statement);
    const result = await work(db);
    // Postgres answers COMMIT with ROLLBACK, and no error, if a statement failed and someone caught that.
    if ((await client.query("commit")).command !== "COMMIT")
      throw new Error("The transaction was rolled back.");
    return result;
  } catch (error) {
    await client.query("rollback").catch(() => {
      broken = true;
    });
    throw error;
  } finally {
    hasWaited.delete(db);
    client.release(broken);
  }
}
