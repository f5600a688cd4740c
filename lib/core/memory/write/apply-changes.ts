import { MAX_BATCH } from "@/lib/contract/schemas/memory";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { flushEvents } from "@/lib/core/kernel/request/events";
import type { MemoryState } from "@/lib/db/schema/events";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { type Change, hasNewContents } from "../rows/change";
import { deletedIn } from "../rows/departures";
import { forgetLabels, labelsOf } from "./event-labels";
import { refuseParentCycles } from "./parent-cycles";
import { inRun } from "./run-label";
import { storeChanges } from "./store-changes";

export function stateOf(memory: MemoryRow): MemoryState {
  const {
    version,
    tier,
    priority,
    status,
    is_archived,
    is_locked,
    is_sensitive,
    is_withheld,
    retention_policy,
  } = memory;
  const expires_at = memory.expires_at?.toISOString() ?? null;
  return {
    version,
    tier,
    priority,
    status,
    is_archived,
    is_locked,
    is_sensitive,
    is_withheld,
    retention_policy,
    expires_at,
    labels: labelsOf(memory),
  };
}

function kindOf(change: Change): string {
  const { before, after } = change;
  if (!before) return "created";
  if (!after) return "deleted";
  if (hasNewContents(change)) return "edited";
  if (before.is_archived !== after.is_archived) return after.is_archived ? "archived" : "unarchived";
  return "adjusted";
}

function record(ctx: BankContext, change: Change): void {
  const { before, after, runId, undo } = change;
  const newRun = after?.run_id !== before?.run_id ? after?.run_id : null;
  ctx.record({
    kind: kindOf(change),
    memory_id: (after ?? before)?.id,
    before: before && stateOf(before),
    after: after && stateOf(after),
    // Giving a memory its earlier run back is no work of that run.
    ...inRun(ctx, undo ? null : (runId ?? newRun)),
  });
}

/** Every change to a memory ends here, under the bank's lock: rows, versions, events, and all that follows from them. */
export async function applyChanges(ctx: BankContext, changes: Change[]): Promise<void> {
  for (let start = 0; start < changes.length; start += MAX_BATCH) {
    const batch = changes.slice(start, start + MAX_BATCH);
    await storeChanges(ctx, batch);
    for (const change of batch) record(ctx, change);
    if (ctx.pendingEvents.length >= MAX_BATCH) await flushEvents(ctx);
  }
  if (changes.length === 0) return;
  // Only the end state counts: halfway through a large rollback, old and new parents can form a circle.
  await refuseParentCycles(ctx, changes);
  await forgetLabels(
    ctx,
    deletedIn(changes).map(({ id }) => id),
  );
  for (const follow of ctx.cairn.followers) await follow(ctx, changes);
}
