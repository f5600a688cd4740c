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
  const own = await ctx.db
    .select({ id: banks.id })
    .from(banks)
    .where(and(eq(banks.owner_id, ctx.actor.account.id), IS_CAPTURE_BANK, writableBanks(ctx.actor)))
    .orderBy(banks.id);
  const opened: BankContext[] = [];
  for (const { id } of own) {
    const written = await ctx.db.execute(
      sql`select 1 from events where bank_id = ${id} and ${selected} limit 1`,
    );
    if (written.rows.length === 0) continue;
    const bank = await findBank(ctx, id, { access: "writer" });
    if (bank) opened.push(bank);
  }
  return opened;
}
