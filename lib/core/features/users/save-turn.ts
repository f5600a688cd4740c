import * as contract from "@/lib/contract/users";
import { insertThread } from "@/lib/core/features/threads/create-threads";
import { findThread } from "@/lib/core/features/threads/thread-lookup";
import {
  insertMessages,
  markAsBatch,
  type NewMessage,
  threadAdded,
  toMessageRow,
} from "@/lib/core/features/threads/write-messages";
import { can } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import type { MessageRow } from "@/lib/db/schema/store";
import { openSessionBank, openUserBank, TO_WRITE } from "./banks";
import { toFact } from "./facts";
import { findStatements } from "./statements/find-statements";
import { keepStatements } from "./statements/keep-statements";

export const saveTurn = implement(contract.saveTurn, async (ctx, { user, session, messages, learn }) => {
  const userCtx = await openUserBank(ctx, user, TO_WRITE);
  const sessionCtx = await openSessionBank(userCtx, session, TO_WRITE);
  // Messages cannot wait for review, so a key that may only propose keeps none.
  const thread_id = can(ctx.actor, "memory:write") ? await addToConversation(sessionCtx, messages) : null;

  const said = learn ? messages.filter(({ role }) => role === "user") : [];
  const statements = [...new Set(said.flatMap(({ content }) => findStatements(content)))];
  const learned = await keepStatements(userCtx, sessionCtx.bank.id, statements);
  return { thread_id, learned: learned.map((memory) => toFact(memory, user, null)) };
});

/** A session's conversation is the thread that has its bank's id. */
async function addToConversation(ctx: BankContext, messages: NewMessage[]): Promise<string> {
  const thread_id = ctx.bank.id;
  const known = await findThread(ctx, thread_id);
  const thread = known ?? (await insertThread(ctx, { id: thread_id, title: "Conversation" }));
  if (!known) ctx.record({ kind: "thread.created", detail: { thread_id, parts: [threadAdded(thread_id)] } });

  const rows: MessageRow[] = [];
  for (const message of messages) rows.push(await toMessageRow(ctx, thread_id, message));
  const parts = [markAsBatch(thread_id, rows)];
  ctx.record({ kind: "messages.saved", detail: { thread_id, count: rows.length, parts } });
  await insertMessages(ctx, thread, rows);
  return thread_id;
}
