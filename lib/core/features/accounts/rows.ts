import { eq, type SQL, sql } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import { v7 as uuidv7 } from "uuid";
import { CairnError } from "@/lib/contract/errors";
import type { Account } from "@/lib/contract/schemas/account";
import type { Context, Db } from "@/lib/core/kernel/context/context";
import { type AccountRow, accounts } from "@/lib/db/schema/accounts";

type NewAccount = Pick<typeof accounts.$inferInsert, "email" | "role" | "password_hash" | "is_invited"> & {
  name?: string;
};

export function toAccount(row: AccountRow): Account {
  const { id, email, name, role } = row;
  const standing = row.is_invited ? "invited" : "active";
  return {
    id,
    email,
    name,
    role,
    status: row.disabled_at ? "disabled" : standing,
    has_password: row.password_hash !== null,
    last_sign_in_at: row.last_sign_in_at?.toISOString() ?? null,
    created_at: row.created_at.toISOString(),
  };
}

/** Makes changes to who has an account, and who is an admin, take turns across processes. */
export async function lockAccounts(db: Db): Promise<void> {
  await db.execute(sql`select pg_advisory_xact_lock(hashtext('cairn.accounts'))`);
}

export async function hasAccounts(db: Db): Promise<boolean> {
  return (await db.select({ id: accounts.id }).from(accounts).limit(1)).length > 0;
}

export async function findAccountByEmail(db: Db, email: string): Promise<AccountRow | undefined> {
  const [row] = await db.select().from(accounts).where(eq(accounts.email, email));
  return row;
}

export async function requireAccountRow(db: Db, id: string): Promise<AccountRow> {
  const [row] = await db.select().from(accounts).where(eq(accounts.id, id));
  if (!row) throw new CairnError("not_found", "No account has that id. List the accounts to find it.");
  return row;
}

export async function insertAccount(ctx: Context, account: NewAccount): Promise<AccountRow> {
  const name = account.name ?? account.email.slice(0, account.email.indexOf("@"));
  const id = uuidv7();
  const [row] = await ctx.db
    .insert(accounts)
    .values({ ...account, id, name, created_at: ctx.now })
    .returning();
  ctx.record({ kind: "account.created", detail: { account_id: id, role: account.role } });
  return row as AccountRow;
}

export async function changeAccount(
  db: Db,
  id: string,
  changes: PgUpdateSetSource<typeof accounts>,
): Promise<AccountRow> {
  const [row] = await db.update(accounts).set(changes).where(eq(accounts.id, id)).returning();
  return row as AccountRow;
}

/** The change that ends every sign-in so far, even one stamped by a process whose clock runs ahead. */
export function endingSignIns(now: Date): { sessions_valid_from: SQL } {
  // Added in UTC, because Citus refuses an update whose result could depend on a node's time zone.
  const afterLast = sql`(${accounts.last_sign_in_at} at time zone 'UTC' + interval '1 millisecond') at time zone 'UTC'`;
  return { sessions_valid_from: sql`greatest(${now.toISOString()}::timestamptz, ${afterLast})` };
}
