import { and, asc, eq, gte, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { Time } from "@/lib/contract/schemas/common";
import * as contract from "@/lib/contract/threads";
import { type MessageRow, messages } from "@/lib/db/schema/store";
import { refuseIfHistoryProtected } from "../access/actor";
import { anyOf } from "../memory/lookup";
import type { BankContext } from "../runner/context";
import { implement } from "../runner/implement";
import { firstRows, readCursor, toPage } from "../runner/paging";
import { toMessage } from "./present";
import { inThread, requireThread } from "./thread-lookup";
import {
  insertMessages,
  positionByTime,
  removeMessages,
  replaceMessage,
  toMessageRow,
} from "./write-messages";

async function readById(ctx: BankContext, threadId: string, ids: string[]): Promise<Map<string, MessageRow>> {
  const rows = await ctx.db
    .select()
    .from(messages)
    .where(and(inThread(ctx, threadId), anyOf(messages.id, ids)));
  return new Map(rows.map((row) => [row.id, row]));
}

export const saveMessages = implement(contract.saveMessages, async (ctx, input) => {
  const thread = await requireThread(ctx, input.thread_id);
  const sent: { row: MessageRow; isDated: boolean }[] = [];
  for (const message of input.messages) {
    sent.push({
      row: await toMessageRow(ctx, thread.id, message),
      isDated: message.created_at !== undefined,
    });
  }
  const ids = sent.map(({ row }) => row.id);
  const known = await readById(ctx, thread.id, ids);

  // Runs of undated messages, the usual case, go in with one statement.
  const toAppend: MessageRow[] = [];
  for (const { row, isDated } of sent) {
    const stored = known.get(row.id);
    known.set(row.id, row);
    if (!stored && !isDated) {
      toAppend.push(row);
      continue;
    }
    await insertMessages(ctx, thread, toAppend.splice(0));
    if (!stored) await insertMessages(ctx, thread, [row], await positionByTime(ctx, thread, row));
    else {
      if (stored.content_json !== row.content_json) refuseIfHistoryProtected(ctx.actor);
      await replaceMessage(ctx, thread, stored, row);
    }
  }
  await insertMessages(ctx, thread, toAppend);
  ctx.record({
    kind: "messages.saved",
    run_id: sent[0]?.row.provenance?.run_id,
    detail: { thread_id: thread.id, count: sent.length },
  });

  const saved = await readById(ctx, thread.id, ids);
  return { messages: ids.map((id) => toMessage(saved.get(id) as MessageRow)) };
});

/** Deletes renumber a thread, so a cursor names a message. If that is gone, its time stands in for it. */
function afterCursor(ctx: BankContext, threadId: string, cursor: string | undefined): SQL | undefined {
  const last = readCursor(cursor, z.tuple([z.string(), Time]));
  if (!last) return undefined;
  const first = (condition: SQL): SQL =>
    sql`(select min(position) from messages where ${inThread(ctx, threadId)} and ${condition})`;
  return sql`${messages.position} >= coalesce(${first(eq(messages.id, last[0]))} + 1, ${first(gte(messages.created_at, new Date(last[1])))})`;
}

export const listMessages = implement(contract.listMessages, async (ctx, { thread_id, cursor, limit }) => {
  await requireThread(ctx, thread_id);
  const found = await ctx.db
    .select()
    .from(messages)
    .where(and(inThread(ctx, thread_id), afterCursor(ctx, thread_id, cursor)))
    .orderBy(asc(messages.position))
    .limit(firstRows(limit + 1));
  const { rows, next_cursor } = toPage(found, limit, ({ id, created_at }) => [id, created_at]);
  return { messages: rows.map(toMessage), next_cursor };
});

export const deleteMessages = implement(contract.deleteMessages, async (ctx, { thread_id, ids }) => {
  refuseIfHistoryProtected(ctx.actor);
  return { deleted: await removeMessages(ctx, await requireThread(ctx, thread_id), ids) };
});
