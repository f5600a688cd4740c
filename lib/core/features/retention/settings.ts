import { eq } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/retention";
import { refuseSessionBank } from "@/lib/core/features/banks/update-bank";
import { accountOf, isLimited, refuseIfHistoryProtected } from "@/lib/core/kernel/access/actor";
import type { Context } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { accountRetention, bankRetention } from "@/lib/db/schema/retention";
import { accountRules, rulesInForce } from "./rules";

/** The account's default reaches every bank, so a key that is limited to some may not touch it. */
export function wholeAccountOf(ctx: Context): string {
  if (isLimited(ctx.actor))
    throw new CairnError("forbidden", "This key is limited to some banks. Set the rules of each instead.");
  return accountOf(ctx.actor).id;
}

export const getRetention = implement(contract.getRetention, (ctx) => rulesInForce(ctx));

export const setRetention = implement(contract.setRetention, async (ctx, { rules }) => {
  refuseSessionBank(ctx);
  refuseIfHistoryProtected(ctx.actor);
  await ctx.db.delete(bankRetention).where(eq(bankRetention.bank_id, ctx.bank.id));
  if (rules) await ctx.db.insert(bankRetention).values({ bank_id: ctx.bank.id, rules });
  ctx.record({ kind: "retention.changed", detail: { rules } });
  return rulesInForce(ctx);
});

export const getDefaultRetention = implement(contract.getDefaultRetention, (ctx) =>
  accountRules(ctx.db, accountOf(ctx.actor).id),
);

export const setDefaultRetention = implement(contract.setDefaultRetention, async (ctx, { rules }) => {
  const account_id = wholeAccountOf(ctx);
  refuseIfHistoryProtected(ctx.actor);
  await ctx.db
    .insert(accountRetention)
    .values({ account_id, rules })
    .onConflictDoUpdate({ target: accountRetention.account_id, set: { rules } });
  ctx.record({ kind: "retention.default_changed", detail: { rules } });
  return { rules, source: "account" as const };
});
