import { and, asc, desc, eq, max, min, type SQL, sql } from "drizzle-orm";
import type { Entity, EntityKind } from "@/lib/contract/schemas/entity";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { matchingMemories } from "@/lib/core/memory/rows/filters";
import { mentions } from "@/lib/db/schema/entities";
import { memories } from "@/lib/db/schema/memories";

export const mentionCount = sql<number>`count(*)::int`;

/** Joins a mention to its memory, if that is active and the caller may see it. */
export function ofActiveMemory(ctx: BankContext): SQL | undefined {
  return and(
    eq(mentions.bank_id, ctx.bank.id),
    eq(memories.id, mentions.memory_id),
    matchingMemories(ctx, {}),
  );
}

/** Entities under their most usual spelling, most mentioned first. */
export async function summarizeEntities(
  ctx: BankContext,
  { where, having, limit }: { where: SQL | undefined; having?: SQL; limit: number },
): Promise<Entity[]> {
  const rows = await ctx.db
    .select({
      name: sql<string>`mode() within group (order by ${mentions.name})`,
      kind: sql<EntityKind>`min(${mentions.kind})`,
      memories: mentionCount,
      first_at: min(memories.memory_at),
      last_at: max(memories.memory_at),
    })
    .from(mentions)
    .innerJoin(memories, ofActiveMemory(ctx))
    .where(where)
    .groupBy(mentions.entity)
    .having(having)
    .orderBy(desc(mentionCount), asc(mentions.entity))
    .limit(limit);
  const iso = (time: Date | null): string => (time ?? ctx.now).toISOString();
  return rows.map((row) => ({ ...row, first_at: iso(row.first_at), last_at: iso(row.last_at) }));
}
