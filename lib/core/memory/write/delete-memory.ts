import * as contract from "@/lib/contract/memories";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { announceIfHeld } from "../gate/gate";
import { findByKey, requireMemories, requireMemory, requireVersion } from "../rows/lookup";
import { type Removed, removeMemories } from "./remove";

async function removeOne(
  ctx: BankContext,
  memory: MemoryRow | undefined,
  expected?: number,
): Promise<Omit<Removed, "held">> {
  requireVersion(memory, expected);
  const { held, ...counts } = await removeMemories(ctx, memory ? [memory] : [], { hold: "review" });
  announceIfHeld(held);
  return counts;
}

export const deleteMemory = implement(contract.deleteMemory, async (ctx, { id, if_version }) =>
  removeOne(ctx, await requireMemory(ctx, id), if_version),
);

export const deleteMemoryByKey = implement(contract.deleteMemoryByKey, async (ctx, { key, if_version }) =>
  removeOne(ctx, await findByKey(ctx, key), if_version),
);

export const deleteMemories = implement(contract.deleteMemories, async (ctx, { ids }) =>
  removeMemories(ctx, await requireMemories(ctx, ids), { hold: "review" }),
);
