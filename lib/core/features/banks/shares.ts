import { and, eq, type SQL } from "drizzle-orm";
import * as contract from "@/lib/contract/banks";
import { CairnError } from "@/lib/contract/errors";
import type { ShareRole } from "@/lib/contract/schemas/bank";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { holdReadsBack } from "@/lib/core/kernel/request/passing";
import { accounts } from "@/lib/db/schema/accounts";
import { bankShares } from "@/lib/db/schema/banks";
import { refuseSessionBank } from "./update-bank";

const person = { account_id: accounts.id, email: accounts.email, name: accounts.name };

function shareOf(ctx: BankContext, account_id: string): SQL | undefined {
  return and(eq(bankShares.bank_id, ctx.bank.id), eq(bankShares.account_id, account_id));
}

export async function sharedRole(ctx: BankContext, account_id: string): Promise<ShareRole | null> {
  const [share] = await ctx.db.select().from(bankShares).where(shareOf(ctx, account_id));
  return share?.role ?? null;
}

/** A null role ends the share. The event keeps the role that it replaced, for rollback. */
export async function setShare(ctx: BankContext, account_id: string, role: ShareRole | null): Promise<void> {
  holdReadsBack(ctx);
  const previous_role = await sharedRole(ctx, account_id);
  ctx.notices.add({ kind: "everything", account: account_id });
  if (role === null) {
    await ctx.db.delete(bankShares).where(shareOf(ctx, account_id));
    ctx.record({ kind: "bank.unshared", detail: { account_id, previous_role } });
    return;
  }
  await ctx.db
    .insert(bankShares)
    .values({ bank_id: ctx.bank.id, account_id, role })
    .onConflictDoUpdate({ target: [bankShares.bank_id, bankShares.account_id], set: { role } });
  ctx.record({ kind: "bank.shared", detail: { account_id, role, previous_role } });
}

export const listShares = implement(contract.listShares, async (ctx) => ({
  shares: await ctx.db
    .select({ ...person, role: bankShares.role })
    .from(bankShares)
    .innerJoin(accounts, eq(accounts.id, bankShares.account_id))
    .where(eq(bankShares.bank_id, ctx.bank.id))
    .orderBy(accounts.email),
}));

export const shareBank = implement(contract.shareBank, async (ctx, { email, role }) => {
  refuseSessionBank(ctx);
  const [account] = await ctx.db.select(person).from(accounts).where(eq(accounts.email, email));
  if (!account)
    throw new CairnError(
      "not_found",
      `No account has the email ${email}. Ask an admin to invite them first.`,
    );
  const { account_id } = account;
  if (account_id === ctx.bank.owner_id)
    throw new CairnError("invalid_input", "email is the owner's. Name another account.");
  await setShare(ctx, account_id, role);
  return { ...account, role };
});

export const unshareBank = implement(contract.unshareBank, async (ctx, { account_id }) => {
  await setShare(ctx, account_id, null);
  return { success: true as const };
});
