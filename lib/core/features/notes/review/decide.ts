import { isDeepStrictEqual } from "node:util";
import { and, eq } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import type { Json } from "@/lib/contract/json";
import * as contract from "@/lib/contract/review";
import type { ProposalStatus } from "@/lib/contract/schemas/review";
import { authorOf } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { requireShown } from "@/lib/core/memory/gate/require-shown";
import type { Fields } from "@/lib/core/memory/rows/change";
import { findByKey, requireMemory, requireVersion } from "@/lib/core/memory/rows/lookup";
import { removeMemories } from "@/lib/core/memory/write/remove";
import { onlyMemory, writeMemories } from "@/lib/core/memory/write/write";
import { type ProposalRow, proposals } from "@/lib/db/schema/review";
import { amendNote } from "../propose-note";
import { changeNoteStatus } from "../set-note-status";
import { proposalNotFound } from "./list-proposals";
import { proposalsOfBank, readSuperseded } from "./present";

const STEPS = {
  accept: { from: "pending", to: "accepted" },
  reject: { from: "pending", to: "rejected" },
  reopen: { from: "rejected", to: "pending" },
} as const;

interface Edit {
  value?: Json;
  if_version?: number;
}

export const decideProposals = implement(contract.decideProposals, async (ctx, input) => {
  const { from, to } = STEPS[input.decision];
  const edits = new Map(input.proposals.map(({ id, ...edit }) => [id, edit]));
  const stored = new Map((await proposalsOfBank(ctx, [...edits.keys()])).map((row) => [row.id, row]));
  const chosen: [ProposalRow, Edit][] = [];

  // Everything is checked first, since accepting one proposal changes the memory that the next may name.
  for (const [id, edit] of edits) {
    const row = stored.get(id);
    if (!row) throw proposalNotFound(id);
    if (row.status !== from && row.status !== to) {
      throw new CairnError("conflict", `Proposal ${id} was already ${row.status}. Reload the inbox.`);
    }
    if (edit.value !== undefined && (to !== "accepted" || row.action === "delete" || row.status === to)) {
      throw new CairnError("invalid_input", "value is only for accepting a pending write or note.", {
        fields: ["value"],
      });
    }
    if (row.status === from) await requireReviewed(ctx, row, to, edit);
    chosen.push([row, edit]);
  }

  // In the order proposed, so the newest write to a key wins. Deletes go last, as they take their memory's proposals.
  const order = ([row]: [ProposalRow, Edit]): string => `${Number(row.action === "delete")}${row.id}`;
  const decided = [];
  for (const [row, edit] of chosen.sort((a, b) => (order(a) < order(b) ? -1 : 1))) {
    const memory_id = row.status === to ? row.memory_id : await settle(ctx, row, to, edit);
    decided.push({ id: row.id, status: to, memory_id });
  }
  return { decided };
});

/** A proposal is shown beside what it replaces, so a locked memory needs another look only if it has changed since. */
async function requireReviewed(
  ctx: BankContext,
  row: ProposalRow,
  status: ProposalStatus,
  { if_version }: Edit,
): Promise<void> {
  const accepts = status === "accepted";
  if (row.action === "note") {
    const [first] = accepts ? await readSuperseded(ctx, [row]) : [];
    if (first?.is_locked && first.written_at > row.created_at) requireShown(first, if_version);
    return;
  }
  const current = await findByKey(ctx, row.key);
  if (accepts && current && current.version !== row.base_version) requireShown(current, if_version);
  else requireVersion(current, if_version);
}

/** Gives the id of the memory that the proposal is now about. */
async function settle(
  ctx: BankContext,
  row: ProposalRow,
  status: ProposalStatus,
  { value }: Edit,
): Promise<string | null> {
  ctx.record({
    kind: status === "pending" ? "proposal.reopened" : `proposal.${status}`,
    detail: {
      proposal_id: row.id,
      memory_id: row.memory_id,
      proposer_id: row.proposed_by.id,
      edited: value !== undefined,
    },
  });
  const isOpen = status === "pending";
  const mark = (also: Partial<ProposalRow>): Promise<unknown> =>
    ctx.db
      .update(proposals)
      .set({
        status,
        decided_by: isOpen ? null : authorOf(ctx.actor),
        decided_at: isOpen ? null : ctx.now,
        ...also,
      })
      .where(and(eq(proposals.bank_id, ctx.bank.id), eq(proposals.id, row.id)));

  if (row.action === "note") {
    const note = await changeNoteStatus(ctx, await requireMemory(ctx, row.memory_id as string), status);
    if (value === undefined || value === note.value) return note.id;
    await mark({ is_edited: true });
    return (await amendNote(ctx, note, value)).id;
  }
  if (status !== "accepted") {
    await mark({});
    return row.memory_id;
  }
  if (row.action === "delete") {
    const doomed = await findByKey(ctx, row.key);
    // The record of the decision outlives the memory, so it keeps none of its text.
    await mark({ memory_id: null, key: "" });
    await removeMemories(ctx, doomed ? [doomed] : [], { hold: "bypass" });
    return null;
  }
  const fields = { ...(row.changes as Fields), ...(value !== undefined && { value }) };
  const write = { ...fields, key: row.key, id: row.is_keyless ? row.key : undefined };
  const memory = onlyMemory(await writeMemories(ctx, [write], { hold: "bypass" }));
  const isEdited = value !== undefined && !isDeepStrictEqual(value, row.changes.value);
  // The stored value, since the bank's policy may have redacted the one that was sent.
  const edit = isEdited && { is_edited: true, changes: { ...row.changes, value: memory.value } };
  await mark({ memory_id: memory.id, ...edit });
  return memory.id;
}
