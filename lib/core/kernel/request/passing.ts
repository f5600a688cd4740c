// What the core tells the embedded engine's one session, so that reads can pass a long transaction. On Postgres, nothing.

import { drizzle } from "drizzle-orm/node-postgres";
import type { PoolClient } from "pg";
import { beginning } from "@/lib/db/citus";
import { type Queryable, type Reach, SessionTransaction } from "@/lib/db/embedded/session-transaction";
import { inTransaction } from "@/lib/db/pool";
import type { BankRow } from "@/lib/db/schema/banks";
import { type Cairn, resource } from "../context/cairn";
import type { Context, Db } from "../context/context";

type Bank = Pick<BankRow, "id" | "parent_id">;

/** A user's bank and its sessions' count as one, since operations on either touch both. */
function familyOf(bank: Bank): string {
  return bank.parent_id ?? bank.id;
}

/** Outside its own transactions, which the runner never uses, Drizzle asks a client only to query. */
export function dbOver(client: Queryable): Db {
  return drizzle({ client: client as PoolClient });
}

/** For what every read needs and no transaction on a bank changes: keys, accounts and rate limits. */
export function passingDb(cairn: Cairn): Db {
  const { session, db } = cairn.database;
  if (!session) return db;
  return resource(cairn, "passing-db", () => {
    const reader = session.reader();
    reader.reach.confineTo([]);
    return dbOver(reader);
  });
}

/** For a read that records only that it read. A power cut may lose that record, and nothing else. */
export const WITHOUT_SYNC = "set local synchronous_commit to off";

/** A transaction for recording reads, beside any long one. `work` must leave alone the banks that are locked. */
export function besideLocks<T>(
  cairn: Cairn,
  work: (db: Db, isLocked: (bank: Bank) => boolean) => Promise<T>,
): Promise<T> {
  const { session, pool } = cairn.database;
  if (!session)
    return inTransaction(
      pool,
      (client) => work(dbOver(client), () => false),
      beginning(cairn.database, WITHOUT_SYNC),
    );
  return session.read(async (transaction) => {
    transaction.reach.confineTo([]);
    await transaction.query(WITHOUT_SYNC);
    return work(dbOver(transaction), (bank) => session.isLocked(familyOf(bank)));
  });
}

/** Runs a query that finds banks. From then on the operation reads only banks that it found this way. */
export async function lookUpBanks<Found extends Bank>(
  { db }: Pick<Context, "db">,
  find: () => Promise<Found[]>,
): Promise<Found[]> {
  const { reach } = db.$client as { reach?: Reach };
  reach?.confineTo([]);
  for (;;) {
    const found = await find();
    reach?.confineTo(found.map(familyOf));
    // If not, these rows may be uncommitted, and the next query waits for the transaction that holds them.
    if (!reach || reach.isClear()) return found;
  }
}

export function markLocked({ db }: Pick<Context, "db">, bank: Bank): void {
  if (db.$client instanceof SessionTransaction) db.$client.locked.add(familyOf(bank));
}

/** Call it before a change that could hide a bank from a lookup: a delete, a rename or the end of access. */
export function holdReadsBack({ db }: Pick<Context, "db">): void {
  if (db.$client instanceof SessionTransaction) db.$client.seal();
}
