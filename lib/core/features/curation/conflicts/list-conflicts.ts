import { and, desc, eq, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import * as contract from "@/lib/contract/conflicts";
import { Id } from "@/lib/contract/schemas/common";
import type { Conflict, ConflictReason, PairReason } from "@/lib/contract/schemas/conflict";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { firstRows, readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { IS_CONFLICT, isUnsettled } from "@/lib/core/recall/pairs/facts";
import { MAX_FACT_CHARS } from "@/lib/core/recall/pairs/judge/judge";
import { anyOf } from "@/lib/db/by-bank";
import { AS_WRITTEN } from "@/lib/db/planner";
import { memories } from "@/lib/db/schema/memories";
import { pairs } from "@/lib/db/schema/pairs";
import { inUse, readPreviews } from "../previews";

export const EXPLANATIONS: Record<PairReason, string> = {
  stated: "The newer one was saved to replace the older.",
  ended: "The newer one says that something in the older has ended.",
  denied: "One denies what the other says.",
  other_amount: "They give different numbers or times for the same thing.",
  changed: "The newer one reports a change to the same thing.",
  other_value: "They give different values for the same thing.",
  other_holder: "They give the same role to different holders.",
  repeats: "They say the same.",
  overlaps: "They say the same, but for a word or two.",
};

/** True of a row of `pairs` that waits for a person, and whose memories are both live and within the actor's sight. */
export function isOpen(ctx: BankContext, condition: SQL = sql`true`): SQL {
  const isInUse = (end: SQL): SQL =>
    sql`exists (select from memories where ${inUse(ctx)} and memories.id = ${end} and ${condition} ${AS_WRITTEN})`;
  return sql`(${eq(pairs.bank_id, ctx.bank.id)} and ${IS_CONFLICT} and pairs.is_on_one_branch and ${isUnsettled(ctx.bank.id)}
    and ${isInUse(sql`pairs.older_id`)} and ${isInUse(sql`pairs.newer_id`)})`;
}

export async function readConflicts(
  ctx: BankContext,
  condition: SQL | undefined,
  limit: number,
): Promise<Conflict[]> {
  const rows = await ctx.db
    .select()
    .from(pairs)
    .where(condition)
    .orderBy(desc(pairs.newer_id), desc(pairs.older_id))
    .limit(firstRows(limit));
  const ids = rows.flatMap(({ older_id, newer_id }) => [older_id, newer_id]);
  const previews = await readPreviews(ctx, anyOf(memories.id, ids), {
    limit: ids.length,
    excerptChars: MAX_FACT_CHARS,
  });
  const byId = new Map(previews.map((preview) => [preview.id, preview]));
  return rows.flatMap(({ older_id, newer_id, reason, proposal }) => {
    const [older, newer] = [byId.get(older_id), byId.get(newer_id)];
    if (!older || !newer) return [];
    return { older, newer, reason: reason as ConflictReason, explanation: EXPLANATIONS[reason], proposal };
  });
}

export const listConflicts = implement(
  contract.listConflicts,
  async (ctx, { limit, cursor }) => {
    const last = readCursor(cursor, z.tuple([Id, Id]));
    const isNext = last && sql`(pairs.newer_id, pairs.older_id) < (${last[0]}::uuid, ${last[1]}::uuid)`;
    const found = await readConflicts(ctx, and(isOpen(ctx), isNext), limit + 1);
    const { rows, next_cursor } = toPage(found, limit, ({ newer, older }) => [newer.id, older.id]);
    const total = last || next_cursor ? await ctx.db.$count(pairs, isOpen(ctx)) : rows.length;
    return { pairs: rows, total, next_cursor, can_propose: Boolean(ctx.cairn.settings.models.llm) };
  },
  { transaction: "snapshot" },
);
