import { withdrawFactsOfThread } from "@/lib/core/features/notes/withdraw-extracted";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { forgetReplies, messageSubject } from "@/lib/core/kernel/request/reply-subjects";

/** Takes deleted messages, or else a deleted thread, out of what was made from them. A summary is left: it is their only copy. */
export async function forgetMessages(ctx: BankContext, threadId: string, ids?: string[]): Promise<void> {
  const thread = threadId.toLowerCase();
  await forgetReplies(ctx, ids?.map((id) => messageSubject(thread, id)) ?? [thread]);
  // A retention job only makes room, and the facts are what was worth keeping.
  if (ctx.actor.type !== "job") await withdrawFactsOfThread(ctx, thread, ids);
}
