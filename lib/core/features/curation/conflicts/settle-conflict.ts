import * as contract from "@/lib/contract/conflicts";
import { CairnError } from "@/lib/contract/errors";
import { implement } from "@/lib/core/kernel/request/implement";
import { addLinks } from "@/lib/core/memory/links/links";
import { isInForce } from "@/lib/core/memory/rows/live";
import { requireMemory, requireVersion } from "@/lib/core/memory/rows/lookup";
import { reviseMemories } from "@/lib/core/memory/write/write";
import { branchOf, HOLDS_WITH, KEPT_OVER } from "@/lib/core/recall/pairs/facts";

export const settleConflict = implement(contract.settleConflict, async (ctx, input) => {
  if (input.older.id === input.newer.id)
    throw new CairnError("invalid_input", "older and newer are the same memory. Name two.");
  const older = await requireMemory(ctx, input.older.id);
  const newer = await requireMemory(ctx, input.newer.id);
  requireVersion(older, input.older.if_version);
  requireVersion(newer, input.newer.if_version);
  // Or two people who chose differently would leave neither.
  const gone = [older, newer].find((memory) => !isInForce(memory));
  if (gone) {
    const state = gone.is_archived ? "archived" : "superseded or waiting for review";
    throw new CairnError(
      "conflict",
      `${JSON.stringify(gone.key)} is already ${state}. List the conflicts again.`,
    );
  }

  if (input.keep === "both") {
    await addLinks(ctx, [{ from_id: newer.id, type: HOLDS_WITH, to_id: older.id }]);
  } else if (branchOf(older.tags) !== branchOf(newer.tags)) {
    throw new CairnError(
      "conflict",
      "These memories belong to different branches, so neither stands in for the other.",
    );
  } else {
    const [kept, current] = input.keep === "newer" ? [newer, older] : [older, newer];
    await addLinks(ctx, [{ from_id: kept.id, type: KEPT_OVER, to_id: current.id }]);
    await reviseMemories(ctx, [{ current, fields: { is_archived: true } }]);
  }
  return { success: true as const };
});
