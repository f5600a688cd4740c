import { and, eq, lte, type SQL } from "drizzle-orm";
import type { BankContext, Db } from "@/lib/core/kernel/context/context";
import { firstRows } from "@/lib/core/kernel/request/paging";
import { memoryColumns } from "@/lib/core/memory/rows/lookup";
import { applyChanges } from "@/lib/core/memory/write/apply-changes";
import { banks } from "@/lib/db/schema/banks";
import { memories } from "@/lib/db/schema/memories";
import { BATCH, type SweepLog } from "./sweep-log";

export async function banksWithExpired(
  db: Db,
  now: Date,
  among: SQL | undefined,
  limit: number,
): Promise<string[]> {
  const rows = await db
    .selectDistinct({ id: memories.bank_id })
    .from(memories)
    .innerJoin(banks, eq(banks.id, memories.bank_id))
    .where(and(lte(memories.expires_at, now), among))
    .orderBy(memories.bank_id)
    .limit(limit);
  return rows.map(({ id }) => id);
}

/** Deletes a batch of the bank's expired memories. They have been invisible since they expired, so no lock protects them. */
export async function expireBatch(ctx: BankContext, log: SweepLog): Promise<number> {
  const expired = await ctx.db
    .select(memoryColumns)
    .from(memories)
    .where(and(eq(memories.bank_id, ctx.bank.id), lte(memories.expires_at, ctx.now)))
    .limit(firstRows(BATCH));
  await applyChanges(
    ctx,
    expired.map((before) => ({ before, after: null })),
  );
  await log.add(ctx, { memories_expired: expired.length });
  return expired.length;
}
