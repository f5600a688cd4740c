import { sql } from "drizzle-orm";
import type { MemoryRow } from "@/lib/db/schema/memories";
import type { BankContext } from "../runner/context";
import { summarizesValue } from "./inheritance";

/**
 * The ids of those whose value has changed since their summary was last written. An overview, which shows summaries
 * in place of values, must show these values too.
 */
export async function outdatedSummaries(
  ctx: BankContext,
  listed: Pick<MemoryRow, "id" | "version" | "kind" | "status">[],
): Promise<Set<string>> {
  const ids = listed.filter((memory) => memory.version > 1 && summarizesValue(memory)).map(({ id }) => id);
  if (ids.length === 0) return new Set();
  const { rows } = await ctx.db.execute<{ id: string }>(sql`
    select id from memories where bank_id = ${ctx.bank.id} and id = any(${sql.param(ids)}::uuid[]) and exists (
      select from memory_versions old where old.bank_id = ${ctx.bank.id} and old.memory_id = memories.id
        and old.summary = coalesce(memories.summary, old.summary) and old.value <> memories.value)`);
  return new Set(rows.map(({ id }) => id));
}
