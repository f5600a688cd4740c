import { and, asc, type SQL, sql } from "drizzle-orm";
import type { MemoryPreview } from "@/lib/contract/schemas/memory";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { IN_FORCE } from "@/lib/core/memory/rows/live";
import { memoryColumns, visible } from "@/lib/core/memory/rows/lookup";
import { timesOf } from "@/lib/core/memory/rows/present";
import { memories } from "@/lib/db/schema/memories";

const { value: _value, metadata: _metadata, description: _description, ...listed } = memoryColumns;

export const valueAsText = sql<string>`coalesce(${memories.value} #>> '{}', 'null')`;

/** The memories that health looks at. Primers and tasks are not there to be recalled, and have pages of their own. */
export function inUse(ctx: BankContext): SQL {
  return sql`${visible(ctx)} and ${IN_FORCE}
    and ${memories.kind} <> 'primer' and ${memories.status} is null`;
}

/** In the order of their last change, the oldest first. A summary can be as large as a value, so it is cut too. */
export async function readPreviews(
  ctx: BankContext,
  condition: SQL | undefined,
  { limit, excerptChars }: { limit: number; excerptChars: number },
): Promise<MemoryPreview[]> {
  const rows = await ctx.db
    .select({
      ...listed,
      summary: sql<string | null>`left(${memories.summary}, ${excerptChars})`,
      excerpt: sql<string>`left(${valueAsText}, ${excerptChars})`,
    })
    .from(memories)
    .where(and(inUse(ctx), condition))
    .orderBy(asc(memories.updated_at), asc(memories.id))
    .limit(limit);
  return rows.map((row) => ({ ...row, ...timesOf(row) }));
}
