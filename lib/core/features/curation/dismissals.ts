import { createHash } from "node:crypto";
import { and, eq } from "drizzle-orm";
import * as contract from "@/lib/contract/health";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { dismissedFindings } from "@/lib/db/schema/health";

export const FINDING_ID_LENGTH = 16;

export function findingId(...about: string[]): string {
  return createHash("sha256").update(about.join("\n")).digest("hex").slice(0, FINDING_ID_LENGTH);
}

export async function dismissedIn(ctx: BankContext): Promise<Set<string>> {
  const rows = await ctx.db
    .select()
    .from(dismissedFindings)
    .where(eq(dismissedFindings.bank_id, ctx.bank.id));
  return new Set(rows.map(({ finding_id }) => finding_id));
}

export async function dismiss(ctx: BankContext, finding_id: string): Promise<void> {
  await ctx.db
    .insert(dismissedFindings)
    .values({ bank_id: ctx.bank.id, finding_id, at: ctx.now })
    .onConflictDoUpdate({
      target: [dismissedFindings.bank_id, dismissedFindings.finding_id],
      set: { at: ctx.now },
    });
  ctx.record({ kind: "finding.dismissed", detail: { finding_id } });
}

export async function undismiss(ctx: BankContext, finding_id: string): Promise<void> {
  const { rowCount } = await ctx.db
    .delete(dismissedFindings)
    .where(and(eq(dismissedFindings.bank_id, ctx.bank.id), eq(dismissedFindings.finding_id, finding_id)));
  if (rowCount) ctx.record({ kind: "finding.restored", detail: { finding_id } });
}

export const dismissFinding = implement(contract.dismissFinding, async (ctx, { finding_id }) => {
  await dismiss(ctx, finding_id);
  return { success: true as const };
});

export const restoreFinding = implement(contract.restoreFinding, async (ctx, { finding_id }) => {
  await undismiss(ctx, finding_id);
  return { success: true as const };
});
