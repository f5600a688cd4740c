import * as contract from "@/lib/contract/write-tools";
import { implement } from "@/lib/core/kernel/request/implement";
import { announceIfHeld } from "@/lib/core/memory/gate/gate";
import { findByKey } from "@/lib/core/memory/rows/lookup";
import { removeMemories } from "@/lib/core/memory/write/remove";

export const eraseMemory = implement(contract.eraseMemory, async (ctx, { key }) => {
  const memory = await findByKey(ctx, key);
  const { archived, held } = await removeMemories(ctx, memory ? [memory] : [], { hold: "review" });
  announceIfHeld(held);
  return { success: true as const, ...(archived > 0 && { archived: true as const }) };
});
