import { sql } from "drizzle-orm";
import { contract } from "@/lib/contract";
import type { Declaration } from "@/lib/contract/declare";
import * as rollback from "@/lib/contract/rollback";
import type { BankContext } from "@/lib/core/kernel/context/context";
import type { MemoryRow } from "@/lib/db/schema/memories";

/** Someone chose to archive it, a retention rule did, or the archiving stands for a delete or an undone write. */
export type Archiving = "chosen" | "aged" | "removed";

const DELETES = Object.values<Declaration>(contract)
  .filter(({ effect }) => effect === "destroy")
  .map(({ name }) => name);
const REMOVALS = new Set<string>([
  ...DELETES,
  ...Object.values(rollback).map(({ name }) => name),
  contract.callMemoryTool.name,
]);

/** How each of these archived memories came to be so, by id, as the bank's record tells it. */
export async function archivingOf(ctx: BankContext, archived: MemoryRow[]): Promise<Map<string, Archiving>> {
  const causes = new Map<string, Archiving>(archived.map(({ id }) => [id, "chosen"]));
  if (causes.size === 0) return causes;
  const { rows } = await ctx.db.execute<{ id: string; operation: string; actor_type: string }>(sql`
    select archived.id, operation, actor_type from unnest(${sql.param([...causes.keys()])}::uuid[]) archived (id)
    cross join lateral (
      select operation, actor_type from events
      where bank_id = ${ctx.bank.id} and memory_id = archived.id and after->>'is_archived' = 'true'
        and (before->>'is_archived' is distinct from 'true' or operation = any(${sql.param(DELETES)}))
      order by events.id desc limit 1) latest`);
  for (const { id, operation, actor_type } of rows) {
    if (REMOVALS.has(operation)) causes.set(id, "removed");
    else if (actor_type === "job") causes.set(id, "aged");
  }
  return causes;
}
