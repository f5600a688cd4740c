import * as contract from "@/lib/contract/write-tools";
import { announceIfHeld } from "../memory/gate";
import { findByKey } from "../memory/lookup";
import { removeMemories } from "../memory/remove";
import { implement } from "../runner/implement";

export const eraseMemory = implement(contract.eraseMemory, async (ctx, { key }) => {
  const memory = await findByKey(ctx, key);
  const { archived, held } = await removeMemories(ctx, memory ? [memory] : [], { hold: "review" });
  announceIfHeld(held);
  return { success: true as const, ...(archived > 0 && { archived: true as const }) };
});
