import { type SQL, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { forgetReplies } from "@/lib/core/kernel/request/reply-subjects";
import type { Change } from "@/lib/core/memory/rows/change";
import { erasedIn, markedSensitiveIn } from "@/lib/core/memory/rows/departures";
import { anyOf } from "@/lib/db/by-bank";
import { listOf } from "@/lib/db/planner";
import type { RecordedTrace } from "./trace-rows";

/** The fields of a request that hold a caller's words. */
const WORDED = ["tags", "tool_tags", "primers"];
const FORGET = sql.raw(`query = null, notes = '{}', request = request - '{${WORDED.join()}}'::text[]`);

/** The same erasure, for a trace that is not stored yet. */
export function withoutQuery(trace: RecordedTrace): RecordedTrace {
  const request = Object.fromEntries(
    Object.entries(trace.request).filter(([field]) => !WORDED.includes(field)),
  );
  return { ...trace, query: undefined, notes: [], request };
}

/** Erases the queries of the bank's traces that meet a condition. A recall of several banks left a row in each. */
export async function forgetQueries(ctx: BankContext, condition: SQL): Promise<void> {
  const { rows } = await ctx.db.execute<{ id: string; bank_ids: string[] }>(sql`
    update traces set ${FORGET}
    where bank_id = ${ctx.bank.id} and ${condition} returning id, bank_ids`);
  const shared = rows.filter(({ bank_ids }) => bank_ids.length > 1);
  if (shared.length === 0) return;
  const otherBanks = new Set(shared.flatMap(({ bank_ids }) => bank_ids.filter((id) => id !== ctx.bank.id)));
  const ids = shared.map(({ id }) => id);
  await ctx.db.execute(sql`
    update traces set ${FORGET} where ${anyOf(sql`bank_id`, [...otherBanks])} and ${anyOf(sql`id`, ids)}`);
}

/** A query shares its words with what it found, so when a memory's text must go, so do the queries that delivered it. */
export async function forgetQueriesThatFound(ctx: BankContext, memoryIds: string[]): Promise<void> {
  if (memoryIds.length > 0)
    await forgetQueries(ctx, sql`delivered_ids && ${listOf("uuid", memoryIds)} and query is not null`);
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
  await ctx.db.execute(sql`select from bank_states where bank_id = ${ctx.bank.id} for update`);
}

/**
 * A recall that also searched other banks left its query in their traces too, and retries may have stored replies.
 * Call it once the banks are deleted, which waits for the traces being written and holds back later ones.
 */
export async function forgetSharedQueries(ctx: BankContext, ids: string[]): Promise<void> {
  await forgetReplies(ctx, ids);
  await ctx.db.execute(sql`
    update traces set ${FORGET}
    where cardinality(bank_ids) > 1 and query is not null and bank_ids && ${sql.param(ids)}::uuid[]`);
}
