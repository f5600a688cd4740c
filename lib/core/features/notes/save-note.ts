import { or } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/notes";
import { isUuid } from "@/lib/contract/schemas/common";
import type { ProposalReason } from "@/lib/contract/schemas/review";
import { can } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { isAgent } from "@/lib/core/memory/gate/gate";
import { policyHolds } from "@/lib/core/memory/gate/tool-rule";
import { findByKey, findMemories } from "@/lib/core/memory/rows/lookup";
import { anyOf } from "@/lib/db/by-bank";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";
import { proposals } from "@/lib/db/schema/review";
import { noteKey } from "./note-fields";
import { proposeNote } from "./propose-note";
import { findNoteIn, requireNote } from "./read-notes";
import { isProposalOf } from "./review/note-proposals";

export const saveNote = implement(
  contract.saveNote,
  async (ctx, { bank: _bank, id, provenance, ...note }) => {
    const known = id === undefined ? undefined : await findNoteIn(ctx, id);
    if (known) return known;
    const key = id === undefined ? undefined : noteKey(id);
    if (key && (await findByKey(ctx, key))) {
      throw new CairnError(
        "conflict",
        `id is taken by the memory or archived note ${JSON.stringify(key)}. Use another.`,
      );
    }

    const targets = await requireTargets(ctx, note.supersedes);
    const reason = reasonToReview(ctx, targets);
    const memory = await proposeNote(ctx, {
      ...note,
      key,
      status: reason ? "pending" : note.status,
      supersedes: targets.map((target) => target.id),
      is_sensitive: targets.some((target) => target.is_sensitive),
      metadata: provenance && { provenance },
      run_id: provenance?.run_id,
    });
    if (reason) await ctx.db.update(proposals).set({ reason }).where(isProposalOf(memory));
    const saved = await requireNote(ctx, memory.id);
    return reason && note.status !== "pending"
      ? { ...saved, warnings: ["The note is pending: it waits in the review inbox for a person."] }
      : saved;
  },
);

export function reasonToReview(ctx: BankContext, targets: MemoryRow[]): ProposalReason | undefined {
  const byPolicy = policyHolds(ctx, targets.length > 0 ? ["record", "update"] : ["record"]);
  if (isAgent(ctx) && targets.some((target) => target.is_locked)) return "locked";
  if (byPolicy) return "tool_policy";
  return can(ctx.actor, "memory:write") ? undefined : "propose_only";
}

async function requireTargets(ctx: BankContext, ids: string[]): Promise<MemoryRow[]> {
  if (ids.length === 0) return [];
  const found = await findMemories(
    ctx,
    or(anyOf(memories.key, ids.map(noteKey)), anyOf(memories.id, ids.filter(isUuid))),
  );
  return ids.map((id) => {
    const target =
      found.find(({ key }) => key === noteKey(id)) ?? found.find((memory) => memory.id === id.toLowerCase());
    if (target) return target;
    throw new CairnError(
      "not_found",
      `supersedes names ${JSON.stringify(id)}, which is no note or memory of this bank.`,
      { missing: "note" },
    );
  });
}
