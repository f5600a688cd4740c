import { type SQL, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { discardSetAside, findSetAside, putAside, setAsideOf } from "@/lib/core/memory/history/set-aside";
import { anyOf } from "@/lib/db/by-bank";
import { setAside } from "@/lib/db/schema/events";
import { type MessageRow, messages, type ThreadRow, threads } from "@/lib/db/schema/store";
import { insertThread } from "./create-threads";
import { findThread, inThread, isThread, requireThread } from "./thread-lookup";
import { insertPlaced, type Placed, takeOutMessages, toMessageRow } from "./write-messages";

// A rollback deletes nothing, so the threads and messages that it takes out are set aside, and can come back.

export const THREAD_COPY = "";

const withdrawnBatch = sql`${setAside.contents} ->> 'batch_id'`;

/** A withdrawn message stays out if its id has been used again. */
function isFree(ctx: BankContext, threadId: string): SQL {
  return sql`(select true from messages where ${inThread(ctx, threadId)} and id = "set_aside"."name") is null`;
}

/** How many messages of each batch are in the thread, and how many could come back to it. */
export async function countBatches(
  ctx: BankContext,
  threadId: string,
): Promise<Record<"live" | "withdrawn", Map<string, number>>> {
  const { rows } = await ctx.db.execute<{ batch: string; count: number; is_live: boolean }>(sql`
    select batch_id::text as batch, count(*)::int, true as is_live from messages where ${inThread(ctx, threadId)} group by 1
    union all
    select ${withdrawnBatch}, count(*)::int, false from ${setAside}
    where ${setAsideOf(ctx, "message", threadId)} and ${isFree(ctx, threadId)} group by 1`);
  const counts = { live: new Map<string, number>(), withdrawn: new Map<string, number>() };
  for (const { batch, count, is_live } of rows) counts[is_live ? "live" : "withdrawn"].set(batch, count);
  return counts;
}

export async function withdrawMessages(
  ctx: BankContext,
  threadId: string,
  batchIds: string[],
): Promise<void> {
  const inBatches = anyOf(messages.batch_id, batchIds);
  await ctx.db.execute(sql`
    insert into ${setAside} (bank_id, kind, owner_id, name, contents)
    select bank_id, 'message', thread_id, id,
      to_jsonb(messages) || jsonb_build_object('created_at', extract(epoch from created_at) * 1000)
    from messages where ${inThread(ctx, threadId)} and ${inBatches}
    on conflict (bank_id, kind, owner_id, name) do update set contents = excluded.contents`);
  await takeOutMessages(ctx, await requireThread(ctx, threadId), inBatches);
}

/** Puts messages back at their old positions, as far as the thread still reaches. */
export async function restoreMessages(ctx: BankContext, threadId: string, batchIds: string[]): Promise<void> {
  const thread = await restoreThread(ctx, threadId);
  const { rows } = await ctx.db.execute<{ contents: MessageRow }>(sql`
    delete from ${setAside}
    where ${setAsideOf(ctx, "message", threadId)} and ${anyOf(withdrawnBatch, batchIds)} and ${isFree(ctx, threadId)}
    returning contents`);
  const placed: Placed[] = [];
  for (const old of rows.map(({ contents }) => contents).sort((a, b) => a.position - b.position)) {
    const row = await toMessageRow(ctx, threadId, { ...old, content: JSON.parse(old.content_json) });
    const after = Math.max(placed.at(-1)?.after ?? 0, old.position - 1 - placed.length);
    placed.push({ row: { ...row, batch_id: old.batch_id }, after: Math.min(after, thread.message_count) });
  }
  await insertPlaced(ctx, thread, placed);
}

/** For a thread that has no messages left. */
export async function withdrawThread(ctx: BankContext, id: string): Promise<void> {
  const { title, metadata, created_at } = await requireThread(ctx, id);
  await putAside(ctx, "thread", id, { title, metadata, created_at: created_at.toISOString() }, THREAD_COPY);
  await ctx.db.delete(threads).where(isThread(ctx, id));
}

/** The thread, brought back first if it was withdrawn. */
export async function restoreThread(ctx: BankContext, id: string): Promise<ThreadRow> {
  const copy = (await findThread(ctx, id)) ? undefined : await findSetAside(ctx, "thread", id, THREAD_COPY);
  if (copy) {
    await insertThread(ctx, { ...copy, id });
    await discardSetAside(ctx, "thread", id);
  }
  return requireThread(ctx, id);
}
