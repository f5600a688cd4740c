import { createHash } from "node:crypto";
import { and, eq, lt } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import { receipts } from "@/lib/db/schema/documents";
import type { BankContext } from "../context/context";

const KEPT_MS = 7 * 24 * 3_600_000;

export async function findReceipt(
  ctx: BankContext,
  id: string,
): Promise<typeof receipts.$inferSelect | undefined> {
  return (
    await ctx.db
      .select()
      .from(receipts)
      .where(and(eq(receipts.bank_id, ctx.bank.id), eq(receipts.id, id)))
  )[0];
}

/** Gives false if this same work already has the receipt. */
export async function claimReceipt(
  ctx: BankContext,
  id: string,
  work: unknown,
  primer_id?: string,
): Promise<boolean> {
  const fingerprint = createHash("sha256")
    .update(id + JSON.stringify(work))
    .digest("base64");
  const earlier = await findReceipt(ctx, id);
  if (earlier?.fingerprint === fingerprint) return false;
  if (earlier) throw new CairnError("conflict", "operation_id belongs to another operation. Send a new one.");

  const old = lt(receipts.created_at, new Date(ctx.now.getTime() - KEPT_MS));
  await ctx.db.delete(receipts).where(and(eq(receipts.bank_id, ctx.bank.id), old));
  await ctx.db
    .insert(receipts)
    .values({ bank_id: ctx.bank.id, id, fingerprint, primer_id, created_at: ctx.now });
  return true;
}
