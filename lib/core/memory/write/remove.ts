import type { Held } from "@/lib/contract/schemas/memory";
import type { BankContext } from "@/lib/core/kernel/context/context";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { type HoldRequest, reasonToHold, type WriteOptions } from "../gate/gate";
import { holdForReview } from "../gate/hold";
import { type Fields, revisedMemory } from "../rows/change";
import { applyChanges } from "./apply-changes";

export interface Removed {
  deleted: number;
  archived: number;
  held: Held[];
}

/** An unfinished subtask also loses its status, or its plan and its dependents would wait for it for ever. */
function archivedInstead({ parent_key, status }: MemoryRow): Fields {
  const holdsUpPlan = parent_key !== null && status !== null && status !== "completed";
  return holdsUpPlan ? { is_archived: true, status: null } : { is_archived: true };
}

/** Deletes memories with their history and links. A key that protects history archives them instead. */
export async function removeMemories(
  ctx: BankContext,
  rows: MemoryRow[],
  options: WriteOptions = {},
): Promise<Removed> {
  const toHold: HoldRequest[] = [];
  const allowed: MemoryRow[] = [];
  for (const current of new Map(rows.map((row) => [row.id, row])).values()) {
    const reason = reasonToHold(ctx, current, {}, options);
    if (reason) toHold.push({ action: "delete", key: current.key, current, fields: {}, reason });
    else allowed.push(current);
  }

  const archives = ctx.actor.key?.protect_history === true;
  const changes = allowed.map((before) => ({
    before,
    // Recorded even if it was archived already, since the next write to its key must find that it was deleted.
    after: archives ? { ...revisedMemory(ctx, before, archivedInstead(before)) } : null,
  }));
  await applyChanges(ctx, changes);
  const held = toHold.length > 0 ? await holdForReview(ctx, toHold) : [];
  return { deleted: archives ? 0 : allowed.length, archived: archives ? allowed.length : 0, held };
}
