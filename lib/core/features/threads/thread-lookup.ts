import { type SQL, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { messages, type ThreadRow, threads } from "@/lib/db/schema/store";

export function isThread(ctx: BankContext, id: string): SQL {
  return sql`${threads.bank_id} = ${ctx.bank.id} and ${threads.id} = ${id}`;
}

export function inThread(ctx: BankContext, id: string): SQL {
  return sql`${messages.bank_id} = ${ctx.bank.id} and ${messages.thread_id} = ${id}`;
}

export async function findThread(ctx: BankContext, id: string): Promise<ThreadRow | undefined> {
  return (await ctx.db.select().from(threads).where(isThread(ctx, id)))[0];
}

export async function requireThread(ctx: BankContext, id: string): Promise<ThreadRow> {
  const thread = await findThread(ctx, id);
  if (thread) return thread;
  throw new CairnError("not_found", `This bank has no thread ${id}. It may have been deleted.`, {
    missing: "thread",
  });
}
