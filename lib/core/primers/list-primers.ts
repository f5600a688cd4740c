import { and, eq } from "drizzle-orm";
import * as contract from "@/lib/contract/primers";
import { memories } from "@/lib/db/schema/memories";
import { memoryColumns, visible } from "../memory/lookup";
import { requireRoomFor } from "../memory/page-bytes";
import { toMemory } from "../memory/present";
import { implement } from "../runner/implement";

export const listPrimers = implement(contract.listPrimers, async (ctx) => {
  const where = and(visible(ctx), eq(memories.kind, "primer"), eq(memories.is_archived, false));
  await requireRoomFor(ctx, where, "List the memories of kind primer instead, which come in pages.");
  const rows = await ctx.db.select(memoryColumns).from(memories).where(where).orderBy(memories.key);
  return { primers: rows.map(toMemory) };
});
