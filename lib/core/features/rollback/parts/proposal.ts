import { and, eq, ne } from "drizzle-orm";
import type { ProposalStatus } from "@/lib/contract/schemas/review";
import { authorOf, can } from "@/lib/core/kernel/access/actor";
import { anyOf } from "@/lib/db/by-bank";
import type { EventRow, PartChange } from "@/lib/db/schema/events";
import { proposals } from "@/lib/db/schema/review";
import { type Part, recordUndos } from "./part";

/** Undoing a proposal rejects it, so that it leaves the inbox and can still be reopened. */
const STEPS: Record<string, [before: ProposalStatus, after: ProposalStatus]> = {
  "proposal.created": ["rejected", "pending"],
  "proposal.reopened": ["rejected", "pending"],
  "proposal.accepted": ["pending", "accepted"],
  "proposal.rejected": ["pending", "rejected"],
};

const EVENT_KINDS: Record<ProposalStatus, string> = {
  pending: "proposal.reopened",
  accepted: "proposal.accepted",
  rejected: "proposal.rejected",
};

export function decisionsIn({ kind, detail }: Pick<EventRow, "kind" | "detail">): PartChange[] {
  const step = STEPS[kind];
  return step ? [{ kind: "proposal", id: String(detail?.proposal_id), before: step[0], after: step[1] }] : [];
}

export const proposalPart: Part = {
  async find(ctx, wanted) {
    const rows = await ctx.db
      .select({ id: proposals.id, status: proposals.status, memory_id: proposals.memory_id })
      .from(proposals)
      .where(
        and(
          eq(proposals.bank_id, ctx.bank.id),
          anyOf(
            proposals.id,
            wanted.map(({ id }) => id),
          ),
          // A note's proposal follows the note, and an accepted delete no longer names its memory.
          ne(proposals.action, "note"),
          ne(proposals.key, ""),
          can(ctx.actor, "memory:sensitive") ? undefined : eq(proposals.is_sensitive, false),
        ),
      );
    const stored = new Map(rows.map((row) => [row.id, row]));
    return wanted.flatMap((undo) => {
      const proposal = stored.get(undo.id);
      if (proposal?.status !== undo.from) return [];
      const wroteMemory = proposal.memory_id !== null && [undo.from, undo.to].includes("accepted");
      return { ...undo, follows: wroteMemory ? [proposal.memory_id as string] : [] };
    });
  },

  async put(ctx, undos) {
    for (const [status, kind] of Object.entries(EVENT_KINDS) as [ProposalStatus, string][]) {
      const turning = undos.filter(({ to }) => to === status);
      if (turning.length === 0) continue;
      const isOpen = status === "pending";
      await ctx.db
        .update(proposals)
        .set({ status, decided_by: isOpen ? null : authorOf(ctx.actor), decided_at: isOpen ? null : ctx.now })
        .where(
          and(
            eq(proposals.bank_id, ctx.bank.id),
            anyOf(
              proposals.id,
              turning.map(({ id }) => id),
            ),
          ),
        );
      recordUndos(ctx, kind, turning);
    }
  },
};
