import { and, asc, eq, gte, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { CairnError } from "@/lib/contract/errors";
import type { Json } from "@/lib/contract/json";
import { Time } from "@/lib/contract/schemas/common";
import * as contract from "@/lib/contract/threads";
import { refuseIfHistoryProtected } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { firstRows, PAGE_BYTES, readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { canonicalJson } from "@/lib/core/kernel/text/canonical-json";
import { bytesOf, rowsThatFit } from "@/lib/core/memory/rows/page-bytes";
import { inRun } from "@/lib/core/memory/write/run-label";
import { anyOf } from "@/lib/db/by-bank";
import { type MessageRow, messages } from "@/lib/db/schema/store";
import { placeMessages, type SentMessage } from "./place-messages";
import { toMessage } from "./present";
import { inThread, requireThread } from "./thread-lookup";
import { insertPlaced, markAsBatch, removeMessages, replaceMessage, toMessageRow } from "./write-messages";

async function readById(ctx: BankContext, threadId: string, ids: string[]): Promise<Map<string, MessageRow>> {
  const rows = await ctx.db
    .select()
    .from(messages)
    .where(and(inThread(ctx, threadId), anyOf(messages.id, ids)));
  return new Map(rows.map((row) => [row.id, row]));
}

function saysSame(a: MessageRow, b: MessageRow): boolean {
  const said = ({ role, content_json, provenance, metadata }: MessageRow): string =>
    JSON.stringify([role, content_json, canonicalJson(provenance as Json), canonicalJson(metadata)]);
  return said(a) === said(b);
}

/** The reply has a message for each that was sent, so an id that is sent many times could make it huge. */
function refuseLargeEcho(sent: SentMessage[], latest: Map<string, SentMessage>): void {
  const sizeOf = ({ row }: SentMessage): number => row.size + JSON.stringify(row.metadata).length;
  const sizes = new Map([...latest].map(([id, message]) => [id, sizeOf(message)]));
  const growth = sent.reduce((sum, message) => sum + (sizes.get(message.row.id) ?? 0) - sizeOf(message), 0);
  if (growth > PAGE_BYTES)
    throw new CairnError(
      "too_large",
      "messages repeats the id of a large message too often. Send each id once.",
    );
}

/** One event for each run that the messages name, so that a run's rollback takes its own messages and no others. */
function recordSaved(
  ctx: BankContext,
  threadId: string,
  sent: SentMessage[],
  known: Map<string, MessageRow>,
): void {
  for (const run of new Set(sent.map(({ row }) => row.provenance?.run_id))) {
    const rows = sent.map(({ row }) => row).filter((row) => row.provenance?.run_id === run);
    const added = rows.filter(({ id }) => !known.has(id));
    const parts = added.length > 0 ? [markAsBatch(threadId, added)] : [];
    ctx.record({
      kind: "messages.saved",
      ...inRun(ctx, run, { thread_id: threadId, count: rows.length, parts }),
    });
  }
}

export const saveMessages = implement(contract.saveMessages, async (ctx, input) => {
  const thread = await requireThread(ctx, input.thread_id);
  const sent: SentMessage[] = [];
  // An id that is sent twice gets the place and time of the first, and the contents of the last.
  const latest = new Map<string, SentMessage>();
  for (const message of input.messages) {
    const row = await toMessageRow(ctx, thread.id, message);
    const own = { row, isDated: message.created_at !== undefined };
    const first = latest.get(row.id) ?? own;
    sent.push(own);
    latest.set(row.id, { ...first, row: { ...row, created_at: first.row.created_at } });
  }
  refuseLargeEcho(sent, latest);
  const known = await readById(ctx, thread.id, [...latest.keys()]);

  for (const [id, stored] of known) {
    const { row } = latest.get(id) as SentMessage;
    if (saysSame(stored, row)) continue;
    // Messages have no history, so what is overwritten is gone.
    refuseIfHistoryProtected(ctx.actor);
    await replaceMessage(ctx, thread, stored, row);
  }
  recordSaved(ctx, thread.id, [...latest.values()], known);
  const added = [...latest.values()].filter(({ row }) => !known.has(row.id));
  await insertPlaced(ctx, thread, await placeMessages(ctx, thread, added));

  const saved = await readById(ctx, thread.id, [...latest.keys()]);
  return { messages: sent.map(({ row }) => toMessage(saved.get(row.id) as MessageRow)) };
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
  const wanted = and(inThread(ctx, thread_id), afterCursor(ctx, thread_id, cursor));
  const sizes = ctx.db
    .select({ bytes: bytesOf(messages.content_json, messages.metadata) })
    .from(messages)
    .where(wanted)
    .orderBy(asc(messages.position))
    .limit(firstRows(limit));
  const fitting = await rowsThatFit(sizes, limit);
  const found = await ctx.db
    .select()
    .from(messages)
    .where(wanted)
    .orderBy(asc(messages.position))
    .limit(firstRows(fitting + 1));
  const { rows, next_cursor } = toPage(found, fitting, ({ id, created_at }) => [id, created_at]);
  return { messages: rows.map(toMessage), next_cursor };
});

export const deleteMessages = implement(contract.deleteMessages, async (ctx, { thread_id, ids }) => {
  refuseIfHistoryProtected(ctx.actor);
  return { deleted: await removeMessages(ctx, await requireThread(ctx, thread_id), ids) };
});
