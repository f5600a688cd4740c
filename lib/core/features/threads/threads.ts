import { and, asc, desc, eq, ilike, type SQL, sql } from "drizzle-orm";
import { v7 as uuidv7 } from "uuid";
import { z } from "zod";
import { Id, Time } from "@/lib/contract/schemas/common";
import * as contract from "@/lib/contract/threads";
import { ownNamespaces } from "@/lib/core/features/banks/namespaces";
import { refuseIfHistoryProtected } from "@/lib/core/kernel/access/actor";
import { reachableBanks } from "@/lib/core/kernel/access/bank-role";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { screenCredentials } from "@/lib/core/memory/gate/screen";
import { discardSetAside } from "@/lib/core/memory/history/set-aside";
import { checkFields } from "@/lib/core/memory/rows/check-fields";
import { anywhere } from "@/lib/core/memory/rows/search-text";
import { banks } from "@/lib/db/schema/banks";
import { type ThreadRow, threads } from "@/lib/db/schema/store";
import { forgetMessages } from "./forget-messages";
import { toThread } from "./present";
import { isThread, requireThread } from "./thread-lookup";
import { threadAdded } from "./write-messages";

function beyond(cursor: string | undefined, order: "asc" | "desc"): SQL | undefined {
  const from = readCursor(cursor, z.tuple([Time, Id]));
  const comparison = sql.raw(order === "asc" ? ">" : "<");
  return (
    from &&
    sql`(${threads.created_at}, ${threads.id}) ${comparison} (${new Date(from[0]).toISOString()}, ${from[1]})`
  );
}

export const createThread = implement(contract.createThread, async (ctx, input) => {
  const { title = null, metadata = {} } = await screenCredentials(ctx, input);
  checkFields({ metadata }, ctx.cairn.settings.limits);
  const thread: ThreadRow = {
    bank_id: ctx.bank.id,
    id: uuidv7(),
    title,
    metadata,
    message_count: 0,
    size: 0,
    created_at: ctx.now,
    updated_at: ctx.now,
  };
  await ctx.db.insert(threads).values(thread);
  ctx.record({ kind: "thread.created", detail: { thread_id: thread.id, parts: [threadAdded(thread.id)] } });
  return toThread(thread, ctx.bank.name);
});

export const getThread = implement(contract.getThread, async (ctx, { thread_id }) =>
  toThread(await requireThread(ctx, thread_id), ctx.bank.name),
);

export const listThreads = implement(contract.listThreads, async (ctx, { search, order, cursor, limit }) => {
  const direction = order === "asc" ? asc : desc;
  const found = await ctx.db
    .select()
    .from(threads)
    .where(
      and(
        eq(threads.bank_id, ctx.bank.id),
        search ? ilike(threads.title, anywhere(search)) : undefined,
        beyond(cursor, order),
      ),
    )
    .orderBy(direction(threads.created_at), direction(threads.id))
    .limit(limit + 1);
  const { rows, next_cursor } = toPage(found, limit, ({ created_at, id }) => [created_at, id]);
  return { threads: rows.map((thread) => toThread(thread, ctx.bank.name)), next_cursor };
});

export const listAllThreads = implement(contract.listAllThreads, async (ctx, { id, cursor, limit }) => {
  const found = await ctx.db
    .select({ thread: threads, bankName: banks.name })
    .from(threads)
    .innerJoin(banks, eq(banks.id, threads.bank_id))
    .where(
      and(
        id ? and(eq(threads.id, id), reachableBanks(ctx.actor)) : ownNamespaces(ctx),
        beyond(cursor, "asc"),
      ),
    )
    .orderBy(asc(threads.created_at), asc(threads.id), asc(banks.created_at))
    .limit(limit + 1);
  const { rows, next_cursor } = toPage(found, limit, ({ thread }) => [thread.created_at, thread.id]);
  return { threads: rows.map(({ thread, bankName }) => toThread(thread, bankName)), next_cursor };
});

export const deleteThread = implement(contract.deleteThread, async (ctx, { thread_id }) => {
  refuseIfHistoryProtected(ctx.actor);
  const deleted = (await ctx.db.delete(threads).where(isThread(ctx, thread_id))).rowCount ?? 0;
  await discardSetAside(ctx, "thread", thread_id);
  await discardSetAside(ctx, "message", thread_id);
  await forgetMessages(ctx, thread_id);
  if (deleted > 0) ctx.record({ kind: "thread.deleted", detail: { thread_id } });
  return { deleted };
});
