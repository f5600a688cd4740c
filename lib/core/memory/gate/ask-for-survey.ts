import { sql } from "drizzle-orm";
import type { OpenedBank } from "@/lib/core/kernel/access/bank-role";
import type { BankContext } from "@/lib/core/kernel/context/context";
import type { NamedJob } from "@/lib/core/kernel/jobs/define";
import { enqueueNamed } from "@/lib/core/kernel/jobs/enqueue";

/** The job that finds where credentials were stored. The queue defines what it does. */
export const SURVEY_JOB: NamedJob = {
  name: "queue.survey",
  label: "Look for credentials and junk",
  retries: 5,
};

// Keyed by the bank as one request opened it, so that a batch asks once.
const asked = new WeakSet<OpenedBank>();

/** Has what this request writes, and the bank's earlier findings, looked at once it commits. */
export async function askForSurvey(ctx: BankContext): Promise<void> {
  if (asked.has(ctx.bank)) return;
  asked.add(ctx.bank);
  await ctx.db.execute(sql`
    insert into pending_surveys (bank_id, since) values (${ctx.bank.id}, ${ctx.now.toISOString()})
    on conflict (bank_id) do update set turn = pending_surveys.turn + 1,
      since = case when excluded.since < pending_surveys.since then excluded.since else pending_surveys.since end`);
  await enqueueNamed(ctx, SURVEY_JOB);
}
