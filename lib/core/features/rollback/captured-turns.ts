import { and, eq, type SQL, sql } from "drizzle-orm";
import { isCaptureBank } from "@/lib/contract/capture";
import { IS_CAPTURE_BANK } from "@/lib/core/kernel/access/bank-role";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { findBank } from "@/lib/core/kernel/request/open-bank";
import { writableBanks } from "@/lib/core/kernel/request/writable-banks";
import { banks } from "@/lib/db/schema/banks";

/** A conversation's turns repeat what it saved, so rolling back its run takes the caller's captured turns too. */
export async function openCaptureBanks(ctx: BankContext, selected: SQL): Promise<BankContext[]> {
  if (!ctx.actor.account || isCaptureBank(ctx.bank)) return [];
  const written = await ctx.db
    .select({ id: banks.id })
    .from(banks)
    .where(
      and(
        eq(banks.owner_id, ctx.actor.account.id),
        IS_CAPTURE_BANK,
        writableBanks(ctx.actor),
        sql`exists (select from events where bank_id = "banks"."id" and ${selected})`,
      ),
    )
    .orderBy(banks.id);
  const opened: BankContext[] = [];
  for (const { id } of written) {
    const bank = await findBank(ctx, id, { access: "writer" });
    if (bank) opened.push(bank);
  }
  return opened;
}
