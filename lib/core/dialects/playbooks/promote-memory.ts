import * as contract from "@/lib/contract/write-tools";
import { implement } from "@/lib/core/kernel/request/implement";
import { requireByKey } from "@/lib/core/memory/rows/lookup";
import { toMemory } from "@/lib/core/memory/rows/present";
import { onlyMemory, reviseMemories } from "@/lib/core/memory/write/write";

export const promoteMemory = implement(contract.promoteMemory, async (ctx, input) => {
  const current = await requireByKey(ctx, input.key);
  const fields = {
    tier: current.tier === "working" ? current.tier : input.target_tier,
    priority: Math.min(100, current.priority + input.priority_boost),
    is_archived: false,
    access_count: 0,
  };
  const promoted = toMemory(onlyMemory(await reviseMemories(ctx, [{ current, fields }], { hold: "review" })));
  const { key, tier, priority, updated_at, memory_at, is_archived } = promoted;
  return { key, tier, priority, updated_at, memory_at, is_archived };
});
