import { drizzle } from "drizzle-orm/node-postgres";
import type { PoolClient } from "pg";
import type { Cairn } from "../cairn";
import type { Db } from "./context";

/** `snapshot` sees one state throughout and cannot write. `none` runs each statement by itself. */
export type TransactionMode = "atomic" | "snapshot" | "none";

const BEGIN = { atomic: "begin", snapshot: "begin isolation level repeatable read read only" };
const handles = new WeakMap<PoolClient, Db>();

function handleFor(client: PoolClient): Db {
  let handle = handles.get(client);
  if (!handle) {
    handle = drizzle(client);
    handles.set(client, handle);
    // A cut connection fails the query in flight. Unheard, its error event would also end the process.
    client.on("error", () => {});
  }
  return handle;
}

export async function inTransaction<T>(
  cairn: Cairn,
  mode: TransactionMode,
  work: (db: Db) => Promise<T>,
): Promise<T> {
  if (mode === "none") return work(cairn.database.db);
  const client = await cairn.database.pool.connect();
  const db = handleFor(client);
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
    client.release(broken);
  }
}
