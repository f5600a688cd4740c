import { eq } from "drizzle-orm";
import * as contract from "@/lib/contract/banks";
import { refuseIfHistoryProtected } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { flushEvents } from "@/lib/core/kernel/request/events";
import { implement } from "@/lib/core/kernel/request/implement";
import { stopGivingWay } from "@/lib/core/kernel/request/lock-wait";
import { holdReadsBack } from "@/lib/core/kernel/request/passing";
import { forgetSharedQueries } from "@/lib/core/recall/traces/forget-queries";
import { anyOf } from "@/lib/db/by-bank";
import { bankShares, bankStates, banks } from "@/lib/db/schema/banks";
import { memories } from "@/lib/db/schema/memories";
import { emptyBank } from "./empty-bank";
import { familyOf } from "./footprint";
import { withdrawStatements } from "./withdraw-statements";

/** Once the bank is gone, nothing says who could read it. */
async function tellReaders({ bank, db, notices }: BankContext): Promise<void> {
  if (bank.parent_id) return notices.add({ kind: "memories", bank: bank.parent_id });
  const shares = await db.select().from(bankShares).where(eq(bankShares.bank_id, bank.id));
  for (const account of [bank.owner_id, ...shares.map(({ account_id }) => account_id)])
    notices.add({ kind: "everything", account });
}

/** Deletes the bank, its sessions' banks and every row that belongs to them. Gives the number of its own memories. */
export async function removeBank(ctx: BankContext): Promise<number> {
  refuseIfHistoryProtected(ctx.actor);
  await withdrawStatements(ctx);
  await flushEvents(ctx);
  await tellReaders(ctx);
  const deleted = await ctx.db.$count(memories, eq(memories.bank_id, ctx.bank.id));
  // One long statement would keep every read from the embedded engine's session.
  if (ctx.cairn.database.session) await emptyBank(ctx);
  holdReadsBack(ctx);
  const family = await familyOf(ctx);
  // It changes nothing, and locks the sessions' banks while this can still give way to their writers.
  await ctx.db
    .update(bankStates)
    .set({ changed_at: bankStates.changed_at })
    .where(anyOf(bankStates.bank_id, family));
  await stopGivingWay(ctx);
  await ctx.db.delete(banks).where(eq(banks.id, ctx.bank.id));
  await forgetSharedQueries(ctx, family);
  // The bank's own record went with it, so this goes in the account's.
  ctx.pendingEvents.push({
    bank_id: null,
    at: ctx.now,
    kind: "bank.deleted",
    detail: { bank_id: ctx.bank.id, deleted },
  });
  return deleted;
}

export const deleteBank = implement(contract.deleteBank, async (ctx) => ({
  success: true as const,
  deleted: await removeBank(ctx),
}));
