import { sql } from "drizzle-orm";
import type { NodePgDatabase } from "drizzle-orm/node-postgres";
import { anyOf } from "@/lib/db/by-bank";
import type { Cairn } from "../context/cairn";
import type { BankContext } from "../context/context";
import { keysBeingQueued } from "./after-commit";
import { OPEN_JOBS } from "./table";

/** How many of the bank's jobs are waiting, running or due to be tried again. */
export async function countPendingJobs(ctx: {
  cairn: Cairn;
  db: Pick<NodePgDatabase, "execute">;
  bank: { id: string };
}): Promise<number> {
  const coming = keysBeingQueued(ctx.cairn, ctx.bank.id);
  const { rows } = await ctx.db.execute<{ pending: number }>(sql`
    select count(*)::int as pending from ${OPEN_JOBS} where state <> 'failed' and bank_id = ${ctx.bank.id}
      and not (state = 'queued' and ${anyOf(sql`key`, coming)})`);
  return coming.length + (rows[0]?.pending ?? 0);
}

/** How the bank's newest job that names this id stands. One that succeeds leaves the queue, so none means completed. */
export async function progressOfJobAbout(
  ctx: BankContext,
  id: string,
): Promise<"pending" | "completed" | "failed"> {
  const { rows } = await ctx.db.execute<{ state: string }>(sql`
    select state from ${OPEN_JOBS} where bank_id = ${ctx.bank.id} and strpos(envelope::text, ${id}) > 0
    order by created_at desc limit 1`);
  if (!rows[0]) return "completed";
  return rows[0].state === "failed" ? "failed" : "pending";
}
