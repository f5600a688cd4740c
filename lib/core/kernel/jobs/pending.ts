import { sql } from "drizzle-orm";
import type { NodePgDatabase } from "drizzle-orm/node-postgres";
import type { BankContext } from "../context/context";
import { QUEUE } from "./boss";

/** How many of the bank's jobs are waiting, running or due to be tried again. */
export async function countPendingJobs(ctx: {
  db: Pick<NodePgDatabase, "execute">;
  bank: { id: string };
}): Promise<number> {
  const { rows } = await ctx.db.execute<{ pending: number }>(sql`
    select count(*)::int as pending from pgboss.job
    where name = ${QUEUE} and state <= 'active' and data->>'bank_id' = ${ctx.bank.id}`);
  return rows[0]?.pending ?? 0;
}

/** How the bank's newest job that names this id stands. One that succeeds leaves the queue, so none means completed. */
export async function progressOfJobAbout(
  ctx: BankContext,
  id: string,
): Promise<"pending" | "completed" | "failed"> {
  const { rows } = await ctx.db.execute<{ state: string }>(sql`
    select state from pgboss.job
    where name = ${QUEUE} and data->>'bank_id' = ${ctx.bank.id} and strpos(data::text, ${id}) > 0
    order by created_on desc limit 1`);
  const state = rows[0]?.state ?? "completed";
  if (state === "completed") return state;
  return state === "failed" || state === "cancelled" ? "failed" : "pending";
}
