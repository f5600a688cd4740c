import { and, eq, type SQL, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { anyOf } from "@/lib/db/by-bank";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";

/**
 * The value has changed since the summary was last written. An overview, which shows summaries in place of values,
 * must show this value too. A primer's or a task's summary is a title, and is never outdated.
 */
export function hasOutdatedSummary({ bank }: BankContext): SQL<boolean> {
  return sql<boolean>`("memories"."version" > 1 and "memories"."kind" <> 'primer' and "memories"."status" is null
  and (select true from memory_versions old where old.bank_id = ${bank.id} and old.memory_id = "memories"."id"
    and old.summary = coalesce("memories"."summary", old.summary) and old.value <> "memories"."value" limit 1))`;
}

/** The ids of those for which that holds. */
export async function outdatedSummaries(ctx: BankContext, listed: MemoryRow[]): Promise<Set<string>> {
  const ids = listed.filter(({ version }) => version > 1).map(({ id }) => id);
  if (ids.length === 0) return new Set();
  const rows = await ctx.db
    .select({ id: memories.id })
    .from(memories)
    .where(and(eq(memories.bank_id, ctx.bank.id), anyOf(memories.id, ids), hasOutdatedSummary(ctx)));
  return new Set(rows.map(({ id }) => id));
}
