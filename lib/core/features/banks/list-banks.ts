import { and, ilike, isNull, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import * as contract from "@/lib/contract/banks";
import type { BankRole } from "@/lib/contract/declare";
import type { BankCounts } from "@/lib/contract/schemas/bank";
import { Id } from "@/lib/contract/schemas/common";
import { kindOf, reachableBanks, roleIn } from "@/lib/core/kernel/access/bank-role";
import type { Context } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { IN_FORCE } from "@/lib/core/memory/rows/live";
import { readableBy } from "@/lib/core/memory/rows/lookup";
import { anywhere } from "@/lib/core/memory/rows/search-text";
import { anyOf } from "@/lib/db/by-bank";
import { bankColumns, bankStates, banks, IS_ITS_STATE } from "@/lib/db/schema/banks";
import { memories } from "@/lib/db/schema/memories";
import { toBank } from "./present";

const OF_KIND: Record<"user" | "project" | "other", SQL> = {
  user: sql`${banks.name} like 'user-%'`,
  project: sql`${banks.name} like 'project-%'`,
  other: sql`(${banks.name} not like 'user-%' and ${banks.name} not like 'project-%')`,
};

async function countByBank(ctx: Context, ids: string[]): Promise<Map<string, BankCounts>> {
  const { bank_id, tier, is_archived } = memories;
  const groups = await ctx.db
    .select({ bank_id, tier, is_archived, count: sql<number>`count(*)::int` })
    .from(memories)
    .where(and(anyOf(bank_id, ids), readableBy(ctx), sql`(${is_archived} or ${IN_FORCE})`))
    .groupBy(bank_id, tier, is_archived);
  const counts = new Map(ids.map((id) => [id, { working: 0, contextual: 0, longterm: 0, archived: 0 }]));
  for (const group of groups)
    (counts.get(group.bank_id) as BankCounts)[group.is_archived ? "archived" : group.tier] += group.count;
  return counts;
}

export const listBanks = implement(
  contract.listBanks,
  async (ctx, { search, kinds = [], counts, limit, cursor }) => {
    const position = readCursor(cursor, z.tuple([z.string(), Id]));
    const found = await ctx.db
      .select({ ...bankColumns, role: sql<BankRole>`${roleIn(ctx.actor)}` })
      .from(banks)
      .innerJoin(bankStates, IS_ITS_STATE)
      .where(
        and(
          reachableBanks(ctx.actor),
          isNull(banks.parent_id),
          search ? ilike(banks.name, anywhere(search)) : undefined,
          or(...kinds.map((kind) => OF_KIND[kind])),
          position && sql`(${banks.name}, ${banks.id}) > (${position[0]}, ${position[1]})`,
        ),
      )
      .orderBy(banks.name, banks.id)
      .limit(limit + 1);
    const { rows, next_cursor } = toPage(found, limit, (bank) => [bank.name, bank.id]);
    const counted = counts
      ? await countByBank(
          ctx,
          rows.map((bank) => bank.id),
        )
      : undefined;
    return {
      banks: rows.map((row) => ({ ...toBank({ ...row, kind: kindOf(row) }), counts: counted?.get(row.id) })),
      next_cursor,
    };
  },
);
