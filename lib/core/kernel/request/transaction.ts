import { drizzle } from "drizzle-orm/node-postgres";
import type { PoolClient } from "pg";
import type { Queryable } from "@/lib/db/embedded/session-transaction";
import type { Cairn } from "../context/cairn";
import type { Db } from "../context/context";
import { hasWaited, LOCK_TIMEOUT_MS, refuseIfLeft, untilUnlocked, type Waiter } from "./lock-wait";
import { dbOver } from "./passing";

/** `snapshot` sees one state throughout and cannot write. `none` runs each statement by itself. */
export type TransactionMode = "atomic" | "snapshot" | "none";

export interface TransactionOwner extends Waiter {
  /** It is a read, and writes at most the record of that. On the embedded engine it can pass a long transaction. */
  isRead?: boolean;
}

const BEGIN = {
  atomic: `begin; set local lock_timeout = ${LOCK_TIMEOUT_MS}`,
  snapshot: "begin isolation level repeatable read read only",
};
const handles = new WeakMap<PoolClient, Db>();
const transactions = new WeakSet<Db>();

export function isTransaction(db: Db): boolean {
  return transactions.has(db);
}

/** For a read that records only that it read. A power cut may lose that record, and nothing else. */
export async function commitWithoutSync(db: Db): Promise<void> {
  await db.execute("set local synchronous_commit to off");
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
  mode: keyof typeof BEGIN,
  isRepeat: boolean,
  work: (db: Db) => Promise<T>,
): Promise<T> {
  const client = await cairn.database.pool.connect();
  const db = handleFor(client);
  if (isRepeat) hasWaited.add(db);
  let broken = false;
  try {
    await client.query(BEGIN[mode]);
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
