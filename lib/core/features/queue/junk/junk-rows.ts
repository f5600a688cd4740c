import { sql } from "drizzle-orm";
import { isGeneratedKey } from "@/lib/contract/generated-key";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { isInForce } from "@/lib/core/memory/rows/live";
import { mayBeFact } from "@/lib/core/recall/pairs/facts";
import { listOf } from "@/lib/db/planner";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { whyJunk } from "./why-junk";

/** A chosen key or a summary gives even "ok" a meaning, and a lock or permanence says that it should stay. */
export function isJunk(memory: MemoryRow | null): memory is MemoryRow {
  if (typeof memory?.value !== "string" || !isInForce(memory) || !mayBeFact(memory)) return false;
  const isKept = memory.is_locked || memory.retention_policy === "permanent";
  if (isKept || memory.summary || memory.description || !isGeneratedKey(memory.key)) return false;
  return whyJunk(memory.value) !== undefined;
}

export async function addJunk(ctx: BankContext, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await ctx.db.execute(sql`
    insert into junk_memories (bank_id, memory_id) select ${ctx.bank.id}, unnest(${listOf("uuid", ids)})
    on conflict do nothing`);
}

export async function dropJunk(ctx: BankContext, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await ctx.db.execute(
    sql`delete from junk_memories where bank_id = ${ctx.bank.id} and memory_id = any(${sql.param(ids)}::uuid[])`,
  );
}
