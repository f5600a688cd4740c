import { sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { forgetReplies } from "@/lib/core/kernel/request/reply-subjects";
import type { Change } from "@/lib/core/memory/rows/change";
import { erasedIn, markedSensitiveIn } from "@/lib/core/memory/rows/departures";
import { anyOf } from "@/lib/core/memory/rows/lookup";
import { AS_WRITTEN } from "@/lib/db/planner";

/** The columns that hold a caller's words, and what is left of them once those are erased. */
export const ASKED_COLUMNS = sql`query, notes, request`;
export const FORGOTTEN = sql`null::text, '{}'::text[], request - 'tags' - 'tool_tags' - 'primers'`;
const FORGET = sql`(${ASKED_COLUMNS}) = (${FORGOTTEN})`;

/** A query shares its words with what it found, so when a memory's text must go, so do the queries that delivered it. */
export async function forgetQueriesThatFound(ctx: BankContext, memoryIds: string[]): Promise<void> {
  if (memoryIds.length === 0) return;
  await ctx.db.execute(sql`
    update traces set ${FORGET}
    where query is not null and id = any(array(
      select id from (select id, bank_id from traces where delivered_ids && ${sql.param(memoryIds)}::uuid[] ${AS_WRITTEN}) found
      where bank_id = ${ctx.bank.id}))`);
}

export async function forgetInTraces(ctx: BankContext, changes: Change[]): Promise<void> {
  const marked = markedSensitiveIn(changes).map(({ id }) => id);
  // A trace that is stored before this commits finds these rows locked, as it would deleted ones, and keeps no query.
  if (marked.length > 0)
    await ctx.db.execute(
      sql`select from memories where bank_id = ${ctx.bank.id} and ${anyOf(sql`id`, marked)} for update`,
    );
  await forgetQueriesThatFound(
    ctx,
    erasedIn(changes).map(({ id }) => id),
  );
}

/** Waits for the bank's traces that are being stored, and holds back the others until the commit. */
export async function holdBackTraces(ctx: BankContext): Promise<void> {
  await ctx.db.execute(sql`select from banks where id = ${ctx.bank.id} for update`);
}

/** Before a bank is deleted: a recall that also searched other banks left its query in their traces too, and retries may have stored replies. */
export async function forgetSharedQueries(ctx: BankContext): Promise<void> {
  // This lock waits for the traces being written, and holds back those of later recalls.
  const { rows } = await ctx.db.execute<{ id: string }>(
    sql`select id from banks where id = ${ctx.bank.id} or parent_id = ${ctx.bank.id} order by id for update`,
  );
  const ids = rows.map((row) => row.id);
  await forgetReplies(ctx, ids);
  await ctx.db.execute(sql`
    update traces set ${FORGET}
    where cardinality(bank_ids) > 1 and query is not null and bank_ids && ${sql.param(ids)}::uuid[]`);
}
