import { v7 as uuidv7 } from "uuid";
import type { JsonObject } from "@/lib/contract/json";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { screenCredentials } from "@/lib/core/memory/gate/screen";
import type { PartChange } from "@/lib/db/schema/events";
import { type MessageRow, messages, type ThreadRow, threads } from "@/lib/db/schema/store";
import { findThread, inThread } from "./thread-lookup";
import { insertMessages, markAsBatch, type NewMessage, threadAdded, toMessageRow } from "./write-messages";

export interface NewThread {
  id?: string;
  title?: string | null;
  created_at?: Date | string;
  metadata?: JsonObject;
  messages: NewMessage[];
}

/** Adds threads with their messages in the order given. A known thread gains the messages whose ids it lacks. */
export async function createThreads(
  ctx: BankContext,
  sent: NewThread[],
): Promise<{ threads: number; messages: number }> {
  const added = { threads: 0, messages: 0 };
  const parts: PartChange[] = [];
  for (const { messages: said, ...details } of sent) {
    const known = details.id === undefined ? undefined : await findThread(ctx, details.id);
    const thread = known ?? (await insertThread(ctx, details));
    const present = known
      ? await ctx.db.select({ id: messages.id }).from(messages).where(inThread(ctx, thread.id))
      : [];
    const seen = new Set(present.map(({ id }) => id));
    const rows: MessageRow[] = [];
    for (const message of said) {
      const row = await toMessageRow(ctx, thread.id, {
        ...message,
        created_at: message.created_at ?? details.created_at,
      });
      if (!seen.has(row.id)) rows.push(row);
      seen.add(row.id);
    }
    if (!known) parts.push(threadAdded(thread.id));
    if (rows.length > 0) parts.push(markAsBatch(thread.id, rows));
    await insertMessages(ctx, thread, rows);
    added.threads += known ? 0 : 1;
    added.messages += rows.length;
  }
  if (added.threads + added.messages > 0)
    ctx.record({ kind: "threads.imported", detail: { ...added, parts } });
  return added;
}

export async function insertThread(
  ctx: BankContext,
  details: Omit<NewThread, "messages">,
): Promise<ThreadRow> {
  const {
    id = uuidv7(),
    title = null,
    metadata = {},
    created_at = ctx.now,
  } = await screenCredentials(ctx, details);
  const thread = {
    bank_id: ctx.bank.id,
    id,
    title,
    metadata,
    message_count: 0,
    size: 0,
    created_at: new Date(created_at),
    updated_at: ctx.now,
  };
  await ctx.db.insert(threads).values(thread);
  return thread;
}
