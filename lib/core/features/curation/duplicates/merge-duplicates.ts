import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/health";
import { Tier } from "@/lib/contract/schemas/memory";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { isAgent } from "@/lib/core/memory/gate/gate";
import { requireShown } from "@/lib/core/memory/gate/require-shown";
import { addLinks } from "@/lib/core/memory/links/links";
import type { Fields } from "@/lib/core/memory/rows/change";
import { requireMemory, requireVersion } from "@/lib/core/memory/rows/lookup";
import { toMemory } from "@/lib/core/memory/rows/present";
import { reviseMemories } from "@/lib/core/memory/write/write";
import { KEPT_OVER } from "@/lib/core/recall/pairs/facts";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { protectionOf, widestTags } from "../inherit";

function laterExpiry({ expires_at: one }: MemoryRow, { expires_at: other }: MemoryRow): string | null {
  return one && other ? (one > other ? one : other).toISOString() : null;
}

/** Whatever found the duplicate or protected it now does so for the memory that stays, and for as long. */
function inherited(ctx: BankContext, kept: MemoryRow, duplicate: MemoryRow): Fields {
  const lastsLonger = Tier.options.indexOf(duplicate.tier) > Tier.options.indexOf(kept.tier);
  return {
    tags: widestTags(ctx, [kept, duplicate], kept.tags),
    tier: lastsLonger ? duplicate.tier : kept.tier,
    priority: Math.max(kept.priority, duplicate.priority),
    expires_at: laterExpiry(kept, duplicate),
    ...protectionOf([duplicate]),
    ...(duplicate.is_locked && !kept.is_locked && { is_locked: true }),
  };
}

export const mergeDuplicates = implement(contract.mergeDuplicates, async (ctx, { keep, archive }) => {
  if (keep.id === archive.id)
    throw new CairnError("invalid_input", "keep and archive are the same memory. Name two.");
  const kept = await requireMemory(ctx, keep.id);
  const duplicate = await requireMemory(ctx, archive.id);
  requireVersion(kept, keep.if_version);
  // The gate refuses an agent, whatever it has read.
  if (isAgent(ctx)) requireVersion(duplicate, archive.if_version);
  else requireShown(duplicate, archive.if_version);
  const gone = [kept, duplicate].find(({ is_archived }) => is_archived);
  if (gone) throw new CairnError("conflict", `${JSON.stringify(gone.key)} is already archived. Scan again.`);

  const { memories } = await reviseMemories(ctx, [
    { current: duplicate, fields: { is_archived: true } },
    { current: kept, fields: inherited(ctx, kept, duplicate) },
  ]);
  await addLinks(ctx, [{ from_id: kept.id, type: KEPT_OVER, to_id: duplicate.id }]);
  const [archived, stays] = memories as [MemoryRow, MemoryRow];
  return { kept: toMemory(stays), archived: toMemory(archived) };
});
