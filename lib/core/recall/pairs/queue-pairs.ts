import { sql } from "drizzle-orm";
import { isCaptureBank } from "@/lib/contract/capture";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { enqueueAfterCommit } from "@/lib/core/kernel/jobs/after-commit";
import { isBusy } from "@/lib/core/kernel/request/in-flight";
import { runPrepared } from "@/lib/core/kernel/request/prepared";
import type { Change } from "@/lib/core/memory/rows/change";
import { listOf } from "@/lib/db/planner";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { pairs } from "@/lib/db/schema/pairs";
import { isRankable } from "../text-index/passages-of";
import { activeEmbedder } from "../vectors/vector-table";
import type { Backlog, PairingJob } from "./backlog";
import { IS_DUPLICATE, isDuplicate, isInRunDocument, mayBeFact } from "./facts";
import { findPairs } from "./find-pairs";
import { findPairsByMeaning } from "./find-pairs-by-meaning";

/** Writes that come in a burst are judged together. While callers queue they gather for longer, since a batch costs less. */
const DELAY_SECONDS = { usual: 0.25, busy: 10 };

function isStale(before: MemoryRow, after: MemoryRow): boolean {
  return before.version !== after.version || before.document_id !== after.document_id;
}

/** The second part of a document shows that its first was no fact. */
function isSecondPart({ before, after }: Change): boolean {
  return (
    after?.document_position === 1 && before?.document_id !== after.document_id && !isInRunDocument(after)
  );
}

/** Gives the copies that were chained to what was dropped. */
async function dropPairs(ctx: BankContext, ids: string[], documents: string[]): Promise<string[]> {
  if (ids.length + documents.length === 0) return [];
  const bank = ctx.bank.id;
  const firstParts = sql`array(select first.id from unnest(${listOf("text", documents)}) grown(id), lateral (
    select id from memories where bank_id = ${bank} and document_id = grown.id and document_position = 0 limit 1) first)`;
  const stale = sql`${listOf("uuid", ids)}::uuid[] ${documents.length > 0 ? sql`|| ${firstParts}` : sql``}`;
  const dropped = await runPrepared<Pick<typeof pairs.$inferSelect, "older_id" | "newer_id" | "reason">>(
    ctx,
    sql`delete from pairs where bank_id = ${bank} and (older_id = any(${stale}) or newer_id = any(${stale}))
      returning older_id, newer_id, reason`,
  );
  const edited = new Set(ids);
  return dropped
    .filter(({ reason }) => isDuplicate(reason))
    .flatMap(({ older_id, newer_id }) => [
      ...(edited.has(older_id) ? [newer_id] : []),
      ...(edited.has(newer_id) ? [older_id] : []),
    ]);
}

/** Copies form a chain, which must close again when one of them changes or goes. */
async function copiesNextTo(ctx: BankContext, ids: string[]): Promise<string[]> {
  if (ids.length === 0) return [];
  const bank = ctx.bank.id;
  const rows = await runPrepared<{ id: string }>(
    ctx,
    sql`select copy.id from unnest(${listOf("uuid", ids)}) changed(id), lateral (
      select newer_id as id from pairs where bank_id = ${bank} and older_id = changed.id and ${IS_DUPLICATE}
      union all
      select older_id from pairs where bank_id = ${bank} and newer_id = changed.id and ${IS_DUPLICATE}) copy`,
  );
  return rows.map(({ id }) => id);
}

async function markWaiting(
  ctx: BankContext,
  job: PairingJob,
  table: Backlog["table"],
  ids: string[],
): Promise<void> {
  if (ids.length === 0) return;
  await runPrepared(
    ctx,
    sql`insert into ${sql.raw(table)} (bank_id, memory_id) select ${ctx.bank.id}, unnest(${listOf("uuid", [...new Set(ids)])})
      on conflict (bank_id, memory_id) do update set turn = ${sql.raw(table)}.turn + 1`,
  );
  enqueueAfterCommit(ctx, job, isBusy(ctx.cairn) ? DELAY_SECONDS.busy : DELAY_SECONDS.usual);
}

/**
 * Drops the pairs of edited memories, and marks what needs judging. A permanent delete takes its pairs by foreign key.
 * Those of a memory that is no longer live are left out when they are read, so an undo has them back at once.
 */
export async function queuePairs(ctx: BankContext, changes: Change[]): Promise<void> {
  if (isCaptureBank(ctx.bank)) return;
  const ofDeparted = await copiesNextTo(
    ctx,
    changes.flatMap(({ before, after }) =>
      before && after && isRankable(before) && !isRankable(after) && !isStale(before, after) ? after.id : [],
    ),
  );
  const grown = changes.filter(isSecondPart).map(({ after }) => after?.document_id as string);
  const ofEdited = await dropPairs(
    ctx,
    changes.flatMap(({ before, after }) => (before && after && isStale(before, after) ? after.id : [])),
    grown,
  );
  const partners = [...ofDeparted, ...ofEdited];
  const waiting = changes.flatMap(({ before, after }) =>
    after &&
    isRankable(after) &&
    mayBeFact(after) &&
    !grown.includes(after.document_id ?? "") &&
    (!before || !isRankable(before) || isStale(before, after))
      ? after.id
      : [],
  );
  await markWaiting(ctx, findPairs, "pending_pairs", [...waiting, ...partners]);
  // A new version is marked when it gets its vector. These have theirs already.
  const returning = changes.flatMap(({ before, after }) =>
    before && after?.version === before.version && waiting.includes(after.id) ? after.id : [],
  );
  if (activeEmbedder(ctx.cairn))
    await markWaiting(ctx, findPairsByMeaning, "pending_pairs_by_meaning", [...returning, ...partners]);
}

/** For a memory that was saved to replace one of another branch. */
export async function addStatedPair(ctx: BankContext, older_id: string, newer_id: string): Promise<void> {
  await ctx.db
    .insert(pairs)
    .values({ bank_id: ctx.bank.id, older_id, newer_id, reason: "stated", is_on_one_branch: false })
    .onConflictDoNothing();
}
