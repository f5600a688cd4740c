import * as contract from "@/lib/contract/entries";
import { banksWithExpired, expireBatch } from "@/lib/core/features/retention/expiry";
import { SweepLog } from "@/lib/core/features/retention/sweep-log";
import { implement } from "@/lib/core/kernel/request/implement";
import { findBank } from "@/lib/core/kernel/request/open-bank";
import { writableBanks } from "@/lib/core/kernel/request/writable-banks";

const BANKS_AT_ONCE = 50;

export const deleteExpiredFacts = implement(contract.deleteExpiredFacts, async (ctx) => {
  const due = (): Promise<string[]> =>
    banksWithExpired(ctx.db, ctx.now, writableBanks(ctx.actor), BANKS_AT_ONCE);
  let deleted = 0;
  for (const bankId of await due()) {
    const bankCtx = await findBank(ctx, bankId, { access: "writer" });
    if (bankCtx) deleted += await expireBatch(bankCtx, new SweepLog("expiry"));
  }
  return { deleted, more: (await due()).length > 0 };
});
