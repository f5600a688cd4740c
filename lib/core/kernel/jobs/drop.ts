import { type SQL, sql } from "drizzle-orm";
import type { Context } from "../context/context";
import { QUEUE } from "./boss";

/** Takes the jobs of banks that are being deleted off the queue. One that is running finds its bank gone. */
export async function dropJobs(ctx: Context, bankIds: SQL): Promise<void> {
  await ctx.db.execute(sql`
    delete from pgboss.job where name = ${QUEUE} and id in (
      select id from pgboss.job where name = ${QUEUE} and (data->>'bank_id')::uuid = any(${bankIds}) for update skip locked)`);
}
