import { and, eq, isNull } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { accounts } from "@/lib/db/schema/accounts";
import { asMachine } from "./as-machine";
import { dropSetupLinks } from "./links";
import { hasAccounts, insertAccount } from "./rows";

const DEFAULT_EMAIL = "owner@cairn.local";

/** The account that a program with direct access to the database acts as: the one named, or else the first admin. */
export function localOwnerId(cairn: Cairn, email: string | undefined): Promise<string> {
  return asMachine(cairn, "account.bootstrap", async (ctx) => {
    const wanted = email?.trim().toLowerCase();
    if (!(await hasAccounts(ctx.db))) {
      await dropSetupLinks(ctx.db);
      return (
        await insertAccount(ctx, { email: wanted ?? DEFAULT_EMAIL, role: "admin", password_hash: null })
      ).id;
    }
    const [account] = await ctx.db
      .select({ id: accounts.id })
      .from(accounts)
      .where(
        and(isNull(accounts.disabled_at), wanted ? eq(accounts.email, wanted) : eq(accounts.role, "admin")),
      )
      .orderBy(accounts.created_at)
      .limit(1);
    if (!account)
      throw new CairnError(
        "not_found",
        `No active account has the email ${wanted}. Leave it out to act as the first admin.`,
      );
    return account.id;
  });
}
