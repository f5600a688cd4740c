import { and, eq, gt } from "drizzle-orm";
import * as contract from "@/lib/contract/checks";
import { Id } from "@/lib/contract/schemas/common";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { type CheckRow, checks } from "@/lib/db/schema/recall";
import { expectedMemories } from "./expected-memories";
import { toCheck } from "./present";

export async function pageOfChecks(
  ctx: BankContext,
  { limit, cursor, query }: { limit: number; cursor?: string; query?: string },
): Promise<{ rows: CheckRow[]; next_cursor: string | null }> {
  const after = readCursor(cursor, Id);
  const found = await ctx.db
    .select()
    .from(checks)
    .where(
      and(
        eq(checks.bank_id, ctx.bank.id),
        query === undefined ? undefined : eq(checks.query, query),
        after ? gt(checks.id, after) : undefined,
      ),
    )
    .orderBy(checks.id)
    .limit(limit + 1);
  return toPage(found, limit, (check) => check.id);
}

export const listChecks = implement(contract.listChecks, async (ctx, input) => {
  const { rows, next_cursor } = await pageOfChecks(ctx, input);
  return {
    checks: rows.map(toCheck),
    memories: await expectedMemories(ctx, rows),
    total: await ctx.db.$count(checks, eq(checks.bank_id, ctx.bank.id)),
    next_cursor,
  };
});
