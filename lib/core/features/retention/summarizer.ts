import { randomUUID } from "node:crypto";
import { and, asc, eq, gt, lte, sql } from "drizzle-orm";
import { repairText } from "@/lib/contract/json";
import type { Sweep } from "@/lib/contract/schemas/retention";
import { isWorthSummarizing, KEPT_MESSAGES, SUMMARY_INSTRUCTION, transcript } from "@/lib/contract/summaries";
import { toMessage } from "@/lib/core/features/threads/present";
import { findThread, inThread } from "@/lib/core/features/threads/thread-lookup";
import { insertMessages, removeMessages, toMessageRow } from "@/lib/core/features/threads/write-messages";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { chatModelOf } from "@/lib/core/kernel/models/chat";
import { anyOf } from "@/lib/db/by-bank";
import { type MessageRow, messages, threads } from "@/lib/db/schema/store";
import { pickKeySentences } from "./key-sentences";
import type { Sweeping } from "./sweep-log";

/** A long thread is folded in rounds: each summarizes the last summary with the next messages. */
const ROUND_CHARACTERS = 48_000;
const ROUND_MESSAGES = 1_000;
const MAX_FAILURES = 3;

type Summary = Pick<Sweep, "method" | "model"> & { text: string };

/** Replaces all but the newest two messages of each thread that is longer than `minMessages` with a summary. */
export async function summarizeThreads(sweep: Sweeping, minMessages = KEPT_MESSAGES): Promise<void> {
  const long = await sweep.step((ctx) =>
    ctx.db
      .select({ id: threads.id })
      .from(threads)
      .where(and(eq(threads.bank_id, ctx.bank.id), gt(threads.message_count, minMessages)))
      .orderBy(asc(threads.id)),
  );
  // A thread that the model refuses must not starve the ones after it.
  const failures: unknown[] = [];
  for (const { id } of long ?? []) {
    await summarizeThread(sweep, id).catch((error) => failures.push(error));
    if (failures.length >= MAX_FAILURES) break;
  }
  if (failures.length > 0) throw failures[0];
}

async function summarizeThread(sweep: Sweeping, threadId: string): Promise<void> {
  for (;;) {
    const round = await sweep.step((ctx) => readRound(ctx, threadId));
    if (!round || !isWorthSummarizing(round.older)) return;
    const summary = await writeSummary(sweep, round.older);
    const saved = await sweep.step((ctx) => replaceWithSummary(ctx, sweep, round.older, summary));
    if (!saved || round.isLast) return;
  }
}

async function readRound(
  ctx: BankContext,
  threadId: string,
): Promise<{ older: MessageRow[]; isLast: boolean }> {
  const olderCount = ((await findThread(ctx, threadId))?.message_count ?? 0) - KEPT_MESSAGES;
  // At least two messages, or a round could not shorten the thread.
  const fitting = sql`greatest(2, (
    select max(position) from (
      select position, sum(size) over (order by position) as so_far from messages
      where ${inThread(ctx, threadId)} and position <= ${ROUND_MESSAGES}
    ) sized where so_far <= ${ROUND_CHARACTERS}))`;
  const older = await ctx.db
    .select()
    .from(messages)
    .where(and(inThread(ctx, threadId), lte(messages.position, sql`least(${olderCount}, ${fitting})`)))
    .orderBy(asc(messages.position));
  return { older, isLast: older.length >= olderCount };
}

async function writeSummary({ cairn, signal }: Sweeping, older: MessageRow[]): Promise<Summary> {
  const said = older.map(toMessage);
  const llm = chatModelOf(cairn);
  if (!llm) return { text: pickKeySentences(said), method: "key_sentences", model: null };

  // Text too long for one request is read in parts, each beside the summary so far.
  const whole = transcript(said);
  let text = "";
  for (let start = 0; start < whole.length; ) {
    const lead = text && `system: ${text}\n`;
    const end = start + Math.max(llm.maxInputChars - lead.length, llm.maxInputChars / 4);
    const input = repairText(lead + whole.slice(start, end));
    text = repairText(await llm.writeText({ instructions: SUMMARY_INSTRUCTION, input, signal }));
    start = end;
  }
  return { text, method: "model", model: cairn.settings.models.llm?.model ?? null };
}

/** Swaps in one transaction, and only if the messages are still those that were summarized. */
async function replaceWithSummary(
  ctx: BankContext,
  sweep: Sweeping,
  older: MessageRow[],
  { text, method, model }: Summary,
): Promise<boolean> {
  const first = older[0] as MessageRow;
  const ids = older.map(({ id }) => id);
  const thread = await findThread(ctx, first.thread_id);
  const present = await ctx.db
    .select()
    .from(messages)
    .where(and(inThread(ctx, first.thread_id), anyOf(messages.id, ids)))
    .orderBy(asc(messages.position));
  const contents = (rows: MessageRow[]): string =>
    JSON.stringify(rows.map(({ id, role, content_json }) => [id, role, content_json]));
  if (!thread || contents(present) !== contents(older)) return false;

  const summary = await toMessageRow(ctx, thread.id, {
    id: `summary-${randomUUID()}`,
    role: "system",
    content: { type: "summary", text },
    created_at: first.created_at,
    metadata: { summary_method: method, summary_model: model },
  });
  await insertMessages(ctx, thread, [summary], (present[0] as MessageRow).position - 1);
  await removeMessages(ctx, thread, ids);
  await sweep.log.add(ctx, { messages_summarized: ids.length }, { method, model });
  return true;
}
