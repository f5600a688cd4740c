import { and, eq, ne, or, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/notes";
import { can } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { policyHolds } from "@/lib/core/memory/gate/tool-rule";
import { requireMemory } from "@/lib/core/memory/rows/lookup";
import { onlyMemory, reviseMemories } from "@/lib/core/memory/write/write";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";
import { proposals } from "@/lib/db/schema/review";
import { noteFieldsOf } from "./note-fields";
import { requireNote } from "./read-notes";
import { isProposalOf } from "./review/note-proposals";

export async function changeNoteStatus(
  ctx: BankContext,
  note: MemoryRow,
  status: string,
): Promise<MemoryRow> {
  const metadata = {
    ...note.metadata,
    note: { ...noteFieldsOf(note), status, status_changed_at: ctx.now.toISOString() },
  };
  return onlyMemory(
    await reviseMemories(ctx, [{ current: note, fields: { metadata, is_archived: false } }], {
      hold: "bypass",
    }),
  );
}

export const setNoteStatus = implement(contract.setNoteStatus, async (ctx, { id, status }) => {
  const note = await requireMemory(ctx, (await requireNote(ctx, id)).memory_id);
  if (!can(ctx.actor, "memory:review") && (await isForReviewers(ctx, note))) {
    throw new CairnError(
      "forbidden",
      "This note was held for review, settled by a person, or touches a locked memory. Changing its status needs the permission memory:review.",
    );
  }
  await changeNoteStatus(ctx, note, status);
  return requireNote(ctx, note.id);
});

/** An agent may settle its own proposals, but not get round a review or undo a person's decision. */
async function isForReviewers(ctx: BankContext, note: MemoryRow): Promise<boolean> {
  if (policyHolds(ctx, ["update"])) return true;
  if (note.is_locked || (note.author.type === "account" && noteFieldsOf(note).status_changed_at !== null))
    return true;
  const heldOrSettled = or(
    ne(proposals.reason, "pending_note"),
    sql`${proposals.decided_by}->>'type' = 'account'`,
  );
  const isTarget = sql`${memories.id} in (select to_id from links where bank_id = ${ctx.bank.id} and from_id = ${note.id} and type = 'supersedes')`;
  return (
    (await ctx.db.$count(proposals, and(isProposalOf(note), heldOrSettled))) > 0 ||
    (await ctx.db.$count(
      memories,
      and(eq(memories.bank_id, ctx.bank.id), eq(memories.is_locked, true), isTarget),
    )) > 0
  );
}
