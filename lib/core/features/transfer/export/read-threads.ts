import { and, between, eq, gt, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { firstRows } from "@/lib/core/kernel/request/paging";
import { messages, type ThreadRow, threads } from "@/lib/db/schema/store";
import type { Fields } from "../items";
import { inPieces, PAGE_ROWS } from "../pieces";

/** A record per thread. A long thread goes on in further records with the same id. */
export async function* readThreads(ctx: BankContext): AsyncGenerator<Fields> {
  let after: string | undefined;
  do {
    const page = await ctx.db
      .select()
      .from(threads)
      .where(and(eq(threads.bank_id, ctx.bank.id), after === undefined ? undefined : gt(threads.id, after)))
      .orderBy(threads.id)
      .limit(firstRows(PAGE_ROWS));
    for (const thread of page) yield* readThread(ctx, thread);
    after = page[PAGE_ROWS - 1]?.id;
  } while (after !== undefined);
}

async function* readThread(
  ctx: BankContext,
  { id, title, metadata, created_at }: ThreadRow,
): AsyncGenerator<Fields> {
  const thread = { type: "thread", id, title, metadata, created_at };
  const inThread = and(eq(messages.bank_id, ctx.bank.id), eq(messages.thread_id, id));
  const size = sql<number>`200 + ${messages.size} + octet_length(${messages.metadata}::text)`;
  const sizes = await ctx.db
    .select({ position: messages.position, size })
    .from(messages)
    .where(inThread)
    .orderBy(messages.position);
  if (sizes.length === 0) yield { ...thread, messages: [] };

  for (const piece of inPieces(sizes)) {
    const range = between(messages.position, piece[0]?.position ?? 0, piece.at(-1)?.position ?? 0);
    const rows = await ctx.db.select().from(messages).where(and(inThread, range)).orderBy(messages.position);
    yield {
      ...thread,
      messages: rows.map((row) => ({
        id: row.id,
        role: row.role,
        content: JSON.parse(row.content_json),
        provenance: row.provenance ?? undefined,
        metadata: row.metadata,
        created_at: row.created_at,
      })),
    };
  }
}
