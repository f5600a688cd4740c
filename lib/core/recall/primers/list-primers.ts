import { and, eq } from "drizzle-orm";
import * as contract from "@/lib/contract/primers";
import { implement } from "@/lib/core/kernel/request/implement";
import { memoryColumns, visible } from "@/lib/core/memory/rows/lookup";
import { requireRoomFor } from "@/lib/core/memory/rows/page-bytes";
import { toMemory } from "@/lib/core/memory/rows/present";
import { memories } from "@/lib/db/schema/memories";

export const listPrimers = implement(contract.listPrimers, async (ctx) => {
  const where = and(visible(ctx), eq(memories.kind, "primer"), eq(memories.is_archived, false));
  await requireRoomFor(ctx, where, "List the memories of kind primer instead, which come in pages.");
  const rows = await ctx.db.select(memoryColumns).from(memories).where(where).orderBy(memories.key);
  return { primers: rows.map(toMemory) };
});
