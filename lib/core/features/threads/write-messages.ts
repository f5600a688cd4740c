import { and, eq, gt, type SQL, sql } from "drizzle-orm";
import { v7 as uuidv7 } from "uuid";
import { CairnError } from "@/lib/contract/errors";
import type { Json, JsonObject } from "@/lib/contract/json";
import type { Provenance } from "@/lib/contract/schemas/store";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { screenCredentials } from "@/lib/core/memory/gate/screen";
import { discardSetAside } from "@/lib/core/memory/history/set-aside";
import { checkFields } from "@/lib/core/memory/rows/check-fields";
import { anyOf } from "@/lib/db/by-bank";
import type { PartChange } from "@/lib/db/schema/events";
import { type MessageRow, messages, type ThreadRow, threads } from "@/lib/db/schema/store";
import { forgetMessages } from "./forget-messages";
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
  return { ...stored, bank_id: ctx.bank.id, thread_id: threadId, position: 0, batch_id: null };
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

/** A message, and the position of the stored one that it will follow. */
export interface Placed {
  row: MessageRow;
  after: number;
}

/** Puts messages in their places, which must be in order. However many there are, the stored ones move once. */
export async function insertPlaced(ctx: BankContext, thread: ThreadRow, placed: Placed[]): Promise<void> {
  const [first] = placed;
  if (!first) return;
  if (first.after < thread.message_count) {
    const places = sql`${sql.param(placed.map(({ after }) => after))}::int[]`;
    // `width_bucket` counts the places that lie before a message.
    await ctx.db
      .update(messages)
      .set({ position: sql`${messages.position} + width_bucket(${messages.position} - 1, ${places})` })
      .where(and(inThread(ctx, thread.id), gt(messages.position, first.after)));
  }
  const rows = placed.map(({ row, after }, index) => ({ ...row, position: after + index + 1 }));
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
    await ctx.db.insert(messages).values(rows.slice(start, start + ROWS_AT_ONCE));
  }
  await account(ctx, thread, rows.length, totalSize(rows));
}

/** Puts new messages after the position given, by default at the end. */
export function insertMessages(
  ctx: BankContext,
  thread: ThreadRow,
  rows: MessageRow[],
  after = thread.message_count,
): Promise<void> {
  return insertPlaced(
    ctx,
    thread,
    rows.map((row) => ({ row, after })),
  );
}

export function threadAdded(threadId: string): PartChange {
  return { kind: "thread", id: threadId, before: null, after: "present" };
}

/** Marks new messages of one thread as a batch. Gives the change to record, by which a rollback finds them. */
export function markAsBatch(threadId: string, rows: MessageRow[]): PartChange {
  const batchId = uuidv7();
  for (const row of rows) row.batch_id = batchId;
  return { kind: "message", id: `${threadId} ${batchId}`, before: null, after: "present" };
}

export function batchOf(partId: string): { threadId: string; batchId: string } {
  const [threadId = "", batchId = ""] = partId.split(" ");
  return { threadId, batchId };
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

/** Takes messages out of a thread, and closes the gaps that they leave. Gives how many there were. */
export async function takeOutMessages(ctx: BankContext, thread: ThreadRow, which: SQL): Promise<number> {
  const removed = await ctx.db
    .delete(messages)
    .where(and(inThread(ctx, thread.id), which))
    .returning({ size: messages.size, position: messages.position });
  if (removed.length === 0) return 0;
  const gaps = removed.map(({ position }) => position).sort((a, b) => a - b);
  await ctx.db
    .update(messages)
    .set({
      position: sql`${messages.position} - width_bucket(${messages.position}, ${sql.param(gaps)}::int[])`,
    })
    .where(and(inThread(ctx, thread.id), gt(messages.position, gaps[0] ?? 0)));
  await account(ctx, thread, -removed.length, -totalSize(removed));
  return removed.length;
}

/** Deletes messages for good. Gives how many the thread had of them. */
export async function removeMessages(ctx: BankContext, thread: ThreadRow, ids: string[]): Promise<number> {
  await discardSetAside(ctx, "message", thread.id, ids);
  const count = await takeOutMessages(ctx, thread, anyOf(messages.id, ids));
  await forgetMessages(ctx, thread.id, ids);
  if (count > 0) ctx.record({ kind: "messages.deleted", detail: { thread_id: thread.id, count } });
  return count;
}
