import { and, desc, eq, isNull, type SQL } from "drizzle-orm";
import { z } from "zod";
import { shareBank } from "@/lib/contract/banks";
import { ShareRole } from "@/lib/contract/schemas/bank";
import type { RollbackReport } from "@/lib/contract/schemas/rollback";
import { setShare, sharedRole } from "@/lib/core/features/banks/shares";
import { dismiss, undismiss } from "@/lib/core/features/curation/dismissals";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { permits } from "@/lib/core/kernel/request/scope";
import { events } from "@/lib/db/schema/events";

const Finding = z.object({ finding_id: z.string() });
const Shared = z.object({
  account_id: z.string(),
  role: ShareRole.nullable().default(null),
  previous_role: ShareRole.nullable(),
});

/** An event that does not say what it replaced is left as it is. */
const Decision = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("finding.dismissed"), detail: Finding }),
  z.object({ kind: z.literal("finding.restored"), detail: Finding }),
  z.object({ kind: z.literal(["bank.shared", "bank.unshared"]), detail: Shared }),
]);

async function restoreShare(ctx: BankContext, share: z.infer<typeof Shared>): Promise<void> {
  const role = await sharedRole(ctx, share.account_id);
  if (role === share.previous_role) return;
  if (ctx.bank.role !== "owner" || !permits(ctx.actor, shareBank))
    ctx.warn?.("Sharing was left as it is, since only the bank's owner can change it.");
  else if (role !== share.role) ctx.warn?.("Sharing was left as it is, since it has changed again.");
  else await setShare(ctx, share.account_id, share.previous_role);
}

/**
 * Takes back what one request decided beside memories: dismissed health findings and shares. A wider rollback
 * leaves these alone, since undoing an hour of an agent's writes must not hand anyone's access back.
 */
export async function undoDecisions(
  ctx: BankContext,
  selected: SQL,
  report: RollbackReport,
): Promise<RollbackReport> {
  const rows = await ctx.db
    .select({ kind: events.kind, detail: events.detail })
    .from(events)
    .where(and(eq(events.bank_id, ctx.bank.id), selected, isNull(events.memory_id)))
    .orderBy(desc(events.id));
  const recorded = ctx.pendingEvents.length;

  for (const decision of rows.flatMap((row) => Decision.safeParse(row).data ?? [])) {
    if (decision.kind === "finding.dismissed") await undismiss(ctx, decision.detail.finding_id);
    else if (decision.kind === "finding.restored") await dismiss(ctx, decision.detail.finding_id);
    else await restoreShare(ctx, decision.detail);
  }
  if (ctx.pendingEvents.length === recorded) return report;
  return { ...report, rollback_id: ctx.requestId, bank_ids: [ctx.bank.id] };
}
