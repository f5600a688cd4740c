import { and, desc, eq, sql } from "drizzle-orm";
import { z } from "zod";
import * as contract from "@/lib/contract/entities";
import { Id, Time } from "@/lib/contract/schemas/common";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { memoryColumns } from "@/lib/core/memory/rows/lookup";
import { pageLength, withinPageBytes } from "@/lib/core/memory/rows/page-bytes";
import { toMemory } from "@/lib/core/memory/rows/present";
import { mentions } from "@/lib/db/schema/entities";
import { memories } from "@/lib/db/schema/memories";
import { foldName } from "./find-entities";
import { ofActiveMemory } from "./summarize";

const Position = z.tuple([Time, Id]);

export const listEntityMemories = implement(
  contract.listEntityMemories,
  async (ctx, { name, limit, cursor }) => {
    const after = readCursor(cursor, Position);
    const isLater =
      after &&
      sql`(${memories.memory_at}, ${memories.id}) < (${new Date(after[0]).toISOString()}, ${after[1]})`;
    const orderBy = [desc(memories.memory_at), desc(memories.id)];
    const page = ctx.db
      .select(memoryColumns)
      .from(mentions)
      .innerJoin(memories, ofActiveMemory(ctx))
      .where(and(eq(mentions.entity, foldName(name)), isLater))
      .orderBy(...orderBy)
      .limit(limit + 1);
    const found = await ctx.db
      .select({ ...memoryColumns, ...withinPageBytes(memories, orderBy) })
      .from(page.as("memories"))
      .orderBy(...orderBy);
    const { rows, next_cursor } = toPage(found, pageLength(found, limit), (memory) => [
      memory.memory_at,
      memory.id,
    ]);
    return { memories: rows.map(({ fits: _fits, ...row }) => toMemory(row)), next_cursor };
  },
);
