import { and, eq, type SQL, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import { can } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { removeLinks } from "@/lib/core/memory/links/links";
import { type Change, changedFields, revisedMemory } from "@/lib/core/memory/rows/change";
import { memoryColumns } from "@/lib/core/memory/rows/lookup";
import { applyChanges } from "@/lib/core/memory/write/apply-changes";
import { anyOf } from "@/lib/db/by-bank";
import { links, memories } from "@/lib/db/schema/memories";
import { noteFieldsOf } from "./note-fields";
import { belongsWithheld, isSuperseded, standingOf } from "./note-status";
import { mirrorNoteStatus } from "./review/note-proposals";

/** Of memories that were just released, those that a write released by repeating the value, though a note still stands. */
async function statedAgain(ctx: BankContext, released: string[]): Promise<string[]> {
  if (released.length === 0) return [];
  const rows = await ctx.db
    .select({ id: memories.id })
    .from(memories)
    .where(and(eq(memories.bank_id, ctx.bank.id), anyOf(memories.id, released), isSuperseded(ctx.bank.id)));
  return rows.map(({ id }) => id);
}

/** Keeps the review inbox and `is_withheld` true to notes' statuses, whichever operation changed them. */
export async function afterNoteChanges(ctx: BankContext, changes: Change[]): Promise<void> {
  const touched: string[] = [];
  const changed: string[] = [];
  const released: string[] = [];
  let noteWasDeleted = false;
  for (const { before, after, undo } of changes) {
    if (!after) noteWasDeleted ||= before?.kind === "note";
    else if (after.kind !== "note") {
      // An older value that comes back is no newer than the note.
      if (undo || !before?.is_withheld) continue;
      if (changedFields(before, after).includes("value")) changed.push(after.id);
      else if (!after.is_withheld) released.push(after.id);
    } else if (!before) {
      // A new note has no links yet, so whoever adds them settles what is withheld.
      if (standingOf(after) === "pending") await mirrorNoteStatus(ctx, after);
    } else if (
      before.is_archived !== after.is_archived ||
      noteFieldsOf(before).status !== noteFieldsOf(after).status
    ) {
      await mirrorNoteStatus(ctx, after);
      touched.push(after.id);
    }
  }

  // A note replaced what the memory said then, not what has been written under its key since.
  const rewritten = [...changed, ...(await statedAgain(ctx, released))];
  if (rewritten.length > 0) {
    const outdated = await ctx.db
      .select()
      .from(links)
      .where(
        and(eq(links.bank_id, ctx.bank.id), eq(links.type, "supersedes"), anyOf(links.to_id, rewritten)),
      );
    await removeLinks(ctx, outdated);
  }
  if (touched.length + rewritten.length > 0) await settleWithheld(ctx, [...touched, ...rewritten]);
  // Its links went with it, so what it hid can only be found among all that is hidden.
  if (noteWasDeleted) await settleWhere(ctx, eq(memories.is_withheld, true));
}

/** Withholds or releases these memories, and those that they supersede. */
export function settleWithheld(ctx: BankContext, ids: string[]): Promise<void> {
  const targets = sql`array(select to_id from links where bank_id = ${ctx.bank.id} and type = 'supersedes' and ${anyOf(links.from_id, ids)})`;
  return settleWhere(ctx, sql`${memories.id} = any(${sql.param(ids)}::uuid[] || ${targets})`);
}

async function settleWhere(ctx: BankContext, condition: SQL): Promise<void> {
  const wrong = await ctx.db
    .select(memoryColumns)
    .from(memories)
    .where(
      and(
        eq(memories.bank_id, ctx.bank.id),
        condition,
        sql`${memories.is_withheld} <> ${belongsWithheld(ctx.bank.id)}`,
      ),
    );
  // A note may have been linked to a memory, and withdrawn, before a person locked that memory.
  const hidesLocked = wrong.some((memory) => memory.is_locked && !memory.is_withheld);
  if (hidesLocked && !can(ctx.actor, "memory:review")) {
    throw new CairnError(
      "locked",
      "This note would hide a memory that a person locked. Save a new note, which waits for their review.",
    );
  }
  await applyChanges(
    ctx,
    wrong.map((before) => ({
      before,
      after: revisedMemory(ctx, before, { is_withheld: !before.is_withheld }),
    })),
  );
}
