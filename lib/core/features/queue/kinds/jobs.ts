import { sql } from "drizzle-orm";
import { MOST_COUNTED } from "@/lib/contract/queue-limits";
import { readJobs } from "@/lib/core/features/status/manage-jobs";
import type { Scope, Waiting } from "../scope";

export async function failedJobs({ ctx, bankId }: Scope): Promise<Waiting> {
  const inBank = bankId === undefined ? sql`true` : sql`job.bank_id = ${bankId}`;
  const jobs = await readJobs(ctx, sql`job.state = 'failed' and ${inBank}`, MOST_COUNTED);
  return {
    count: jobs.length,
    load: async (limit) =>
      jobs
        .slice(0, limit)
        .map((job) => ({ kind: "job", id: job.id, bank_id: job.bank_id, bank_name: job.bank_name, job })),
  };
}
