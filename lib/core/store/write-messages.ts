import { and, desc, eq, gte, lt, lte, sql } from "drizzle-orm";
import { v7 as uuidv7 } from "uuid";
import { CairnError } from "@/lib/contract/errors";
import type { Json, JsonObject } from "@/lib/contract/json";
import type { Provenance } from "@/lib/contract/schemas/store";
import { isSummary } from "@/lib/contract/summaries";
import { type MessageRow, messages, type ThreadRow, threads } from "@/lib/db/schema/store";
import { screenCredentials } from "../health/credentials/screen";
import { checkFields } from "../memory/check-fields";
import { anyOf } from "../memory/lookup";
import type { BankContext } from "../runner/context";
import { forgetMessages } from "./forget-messages";
import { toMessage } from "./present";
import { inThread, isThread } from "./thread-lookup";

// Every function here runs under the bank's lock, which is what keeps positions free of gaps and repeats.

export interface NewMessage {
  id?: string;
  role: string;
  content: Json;
  created_at?: Date | string;
  provenance?: Provenance | null;
  metadata?: JsonObject;
}

/** Well under the limit of 65,535 parameters in a statement. */
const ROWS_AT_ONCE = 1_000;

/** A message as it is stored, before it has a place. */
export async function toMessageRow(
  ctx: BankContext,
  threadId: string,
  sent: NewMessage,
): Promise<MessageRow> {
  const message = await screenCredentials(ctx, sent);
  const { id = uuidv7(), role, content, created_at = ctx.now, provenance = null, metadata = {} } = message;
  try {
    checkFields({ value: content, metadata }, ctx.cairn.settings.limits);
  } catch (error) {
    if (!(error instanceof CairnError)) throw error;
    throw new CairnError(
      error.code,
      error.message.replace(/^value/, "content").replace("memories", "messages"),
    );
  }
  const content_json = JSON.stringify(content);
  const stored = {
    id,
    role,
    content_json,
    size: content_json.length,
    provenance,
    metadata,
    created_at: new Date(created_at),
  };
  return { ...stored, bank_id: ctx.bank.id, thread_id: threadId, position: 0 };
}

/** Adds to the thread's totals, both in the database and in the row given. */
async function account(ctx: BankContext, thread: ThreadRow, count: number, size: number): Promise<void> {
  thread.message_count += count;
  thread.size += size;
  await ctx.db
    .update(threads)
    .set({ message_count: thread.message_count, size: thread.size, updated_at: ctx.now })
    .where(isThread(ctx, thread.id));
}

function totalSize(rows: { size: number }[]): number {
  return rows.reduce((total, { size }) => total + size, 0);
}

/** Puts new messages after the position given, by default at the end. */
export async function insertMessages(
  ctx: BankContext,
  thread: ThreadRow,
  rows: MessageRow[],
  after = thread.message_count,
): Promise<void> {
  if (rows.length === 0) return;
  if (after < thread.message_count) {
    await ctx.db
      .update(messages)
      .set({ position: sql`${messages.position} + ${rows.length}` })
      .where(and(inThread(ctx, thread.id), gte(messages.position, after + 1)));
  }
  const placed = rows.map((row, index) => ({ ...row, position: after + index + 1 }));
  for (let start = 0; start < placed.length; start += ROWS_AT_ONCE) {
    await ctx.db.insert(messages).values(placed.slice(start, start + ROWS_AT_ONCE));
  }
  await account(ctx, thread, rows.length, totalSize(rows));
}

/** The position after which a message belongs by its time. Of those with one time it goes last, and a summary first. */
export async function positionByTime(
  ctx: BankContext,
  thread: ThreadRow,
  message: MessageRow,
): Promise<number> {
  const precedes = isSummary(toMessage(message)) ? lt : lte;
  const [last] = await ctx.db
    .select({ position: messages.position })
    .from(messages)
    .where(and(inThread(ctx, thread.id), precedes(messages.created_at, message.created_at)))
    .orderBy(desc(messages.position))
    .limit(1);
  return last?.position ?? 0;
}

/** Changes a message's contents. Its place and time stay. */
export async function replaceMessage(
  ctx: BankContext,
  thread: ThreadRow,
  stored: MessageRow,
  next: MessageRow,
): Promise<void> {
  const { role, content_json, size, provenance, metadata } = next;
  await ctx.db
    .update(messages)
    .set({ role, content_json, size, provenance, metadata })
    .where(and(inThread(ctx, thread.id), eq(messages.id, stored.id)));
  await account(ctx, thread, 0, size - stored.size);
}

/** Deletes messages and closes the gaps that they leave. Gives how many there were. */
export async function removeMessages(ctx: BankContext, thread: ThreadRow, ids: string[]): Promise<number> {
  const removed = await ctx.db
    .delete(messages)
    .where(and(inThread(ctx, thread.id), anyOf(messages.id, ids)))
    .returning({ size: messages.size });
  if (removed.length === 0) return 0;
  await forgetMessages(ctx, thread.id, ids);
  await ctx.db.execute(sql`
    update messages set position = ordered.place
    from (select id, row_number() over (order by position) as place from messages where ${inThread(ctx, thread.id)}) ordered
    where ${inThread(ctx, thread.id)} and messages.id = ordered.id and messages.position <> ordered.place`);
  await account(ctx, thread, -removed.length, -totalSize(removed));
  ctx.record({ kind: "messages.deleted", detail: { thread_id: thread.id, count: removed.length } });
  return removed.length;
}
