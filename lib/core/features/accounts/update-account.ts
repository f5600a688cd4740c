import { and, eq, isNull } from "drizzle-orm";
import * as contract from "@/lib/contract/accounts";
import { CairnError } from "@/lib/contract/errors";
import type { Db } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { accounts } from "@/lib/db/schema/accounts";
import { beginAdministering } from "./administer";
import { dropLinks } from "./links";
import { changeAccount, endingSignIns, requireAccountRow, toAccount } from "./rows";

export const updateAccount = implement(contract.updateAccount, async (ctx, { id, role, disabled }) => {
  await beginAdministering(ctx);
  const before = await requireAccountRow(ctx.db, id);
  const isDisabled = disabled ?? before.disabled_at !== null;

  const after = await changeAccount(ctx.db, id, {
    role: role ?? before.role,
    disabled_at: isDisabled ? (before.disabled_at ?? ctx.now) : null,
    // Enabling the account again must not bring its old sign-ins and links back.
    ...(disabled ? endingSignIns(ctx.now) : {}),
  });
  if (disabled) await dropLinks(ctx.db, id);
  if (!(await hasWorkingAdmin(ctx.db))) {
    throw new CairnError(
      "conflict",
      `${before.email} is the last admin. Make another active account an admin first.`,
    );
  }
  ctx.record({ detail: { account_id: id, role: after.role, disabled: isDisabled } });
  return toAccount(after);
});

/** An invited admin does not count: their link may never be opened. */
async function hasWorkingAdmin(db: Db): Promise<boolean> {
  const isWorkingAdmin = and(
    eq(accounts.role, "admin"),
    isNull(accounts.disabled_at),
    eq(accounts.is_invited, false),
  );
  return (await db.$count(accounts, isWorkingAdmin)) > 0;
}
