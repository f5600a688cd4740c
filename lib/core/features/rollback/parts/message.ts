import { findThread } from "@/lib/core/features/threads/thread-lookup";
import {
  countBatches,
  restoreMessages,
  restoreThread,
  THREAD_COPY,
  withdrawMessages,
  withdrawThread,
} from "@/lib/core/features/threads/withdraw-messages";
import { batchOf } from "@/lib/core/features/threads/write-messages";
import { findSetAside } from "@/lib/core/memory/history/set-aside";
import { type Part, type PartUndo, recordUndos } from "./part";

function byThread(undos: PartUndo[]): Map<string, PartUndo[]> {
  const grouped = new Map<string, PartUndo[]>();
  for (const undo of undos) {
    const { threadId } = batchOf(undo.id);
    if (!grouped.has(threadId)) grouped.set(threadId, []);
    grouped.get(threadId)?.push(undo);
  }
  return grouped;
}

function batchIds(undos: PartUndo[]): string[] {
  return undos.map(({ id }) => batchOf(id).batchId);
}

/** Each undo stands for the messages that one event added to one thread. */
export const messagePart: Part = {
  async find(ctx, wanted) {
    const found: PartUndo[] = [];
    for (const [threadId, undos] of byThread(wanted)) {
      const { live, withdrawn } = await countBatches(ctx, threadId);
      for (const undo of undos) {
        const count = (undo.to === null ? live : withdrawn).get(batchOf(undo.id).batchId);
        if (count) found.push({ ...undo, count });
      }
    }
    return found;
  },

  async put(ctx, undos) {
    const leaving = undos.filter(({ to }) => to === null);
    const returning = undos.filter(({ to }) => to !== null);
    for (const [threadId, ofThread] of byThread(leaving))
      await withdrawMessages(ctx, threadId, batchIds(ofThread));
    for (const [threadId, ofThread] of byThread(returning))
      await restoreMessages(ctx, threadId, batchIds(ofThread));
    recordUndos(ctx, "messages.withdrawn", leaving);
    recordUndos(ctx, "messages.restored", returning);
  },
};

/** A thread stays while it holds messages that are not being rolled back. */
export const threadPart: Part = {
  async find(ctx, wanted, planned) {
    const messages = byThread(planned.filter(({ kind }) => kind === "message"));
    const found: PartUndo[] = [];
    for (const undo of wanted) {
      const thread = await findThread(ctx, undo.id);
      const leaving = (messages.get(undo.id) ?? []).reduce(
        (sum, { to, count = 0 }) => sum + (to ? -count : count),
        0,
      );
      const canGoBack =
        undo.to === null
          ? thread?.message_count === leaving
          : !thread && (await findSetAside(ctx, "thread", undo.id, THREAD_COPY));
      if (canGoBack) found.push(undo);
    }
    return found;
  },

  async put(ctx, undos) {
    for (const { id, to } of undos) await (to === null ? withdrawThread : restoreThread)(ctx, id);
    recordUndos(
      ctx,
      "threads.withdrawn",
      undos.filter(({ to }) => to === null),
    );
    recordUndos(
      ctx,
      "threads.restored",
      undos.filter(({ to }) => to !== null),
    );
  },
};
