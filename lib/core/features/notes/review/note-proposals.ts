import { and, eq, ne, type SQL } from "drizzle-orm";
import { v7 as uuidv7 } from "uuid";
import { authorOf } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { type ProposalRow, proposals } from "@/lib/db/schema/review";
import { standingOf } from "../note-status";

export function isProposalOf(note: MemoryRow): SQL | undefined {
  return and(
    eq(proposals.bank_id, note.bank_id),
    eq(proposals.memory_id, note.id),
    eq(proposals.action, "note"),
  );
}

/** Keeps the inbox in step with a note's status, however that came to change. */
export async function mirrorNoteStatus(ctx: BankContext, note: MemoryRow): Promise<void> {
  const status = standingOf(note);
  const isPending = status === "pending";
  const state: Pick<ProposalRow, "status" | "decided_by" | "decided_at"> & { is_edited?: false } = isPending
    ? { status, decided_by: null, decided_at: null, is_edited: false }
    : { status, decided_by: authorOf(ctx.actor), decided_at: ctx.now };
  // Archiving a note that a person rejected must not put the agent's name to that decision.
  const differs = isPending ? undefined : ne(proposals.status, state.status);
  const { rowCount } = await ctx.db
    .update(proposals)
    .set(state)
    .where(and(isProposalOf(note), differs));
  if (rowCount || !isPending) return;
  await ctx.db.insert(proposals).values({
    ...state,
    bank_id: ctx.bank.id,
    id: uuidv7(),
    action: "note",
    reason: "pending_note",
    memory_id: note.id,
    key: note.key,
    is_keyless: false,
    changes: {},
    is_sensitive: note.is_sensitive,
    proposed_by: note.author,
    created_at: ctx.now,
  });
}
