import { and, eq, isNull } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import type { Db } from "@/lib/core/kernel/context/context";
import { accounts } from "@/lib/db/schema/accounts";
import { asMachine } from "./as-machine";
import { issueLink } from "./links";
import { findAccountByEmail } from "./rows";

/**
 * Gives the path of a one-time link that sets the account's password. Only the machine may ask:
 * an admin who could would be able to take over any account and read its banks.
 */
export function issueResetLink(cairn: Cairn, email: string): Promise<string> {
  return asMachine(cairn, "account.issue_reset_link", async (ctx) => {
    const account = await findAccountByEmail(ctx.db, email.trim().toLowerCase());
    if (!account)
      throw new CairnError("not_found", `No account has the email ${email}. ${await nameAdmins(ctx.db)}`);
    if (account.disabled_at) {
      throw new CairnError(
        "conflict",
        `${account.email} is disabled, and an admin must enable it first. ${await nameAdmins(ctx.db)}`,
      );
    }
    ctx.record({ detail: { account_id: account.id } });
    return (await issueLink(ctx, "reset", account.id)).path;
  });
}

async function nameAdmins(db: Db): Promise<string> {
  const admins = await db
    .select({ email: accounts.email })
    .from(accounts)
    .where(and(eq(accounts.role, "admin"), isNull(accounts.disabled_at)))
    .orderBy(accounts.email)
    .limit(10);
  if (admins.length === 0)
    return "There are no accounts yet: start the server and open the setup link that it prints.";
  return `Admins: ${admins.map(({ email }) => email).join(", ")}.`;
}
