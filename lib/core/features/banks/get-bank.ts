import * as contract from "@/lib/contract/banks";
import { countPendingJobs } from "@/lib/core/kernel/jobs/pending";
import { implement } from "@/lib/core/kernel/request/implement";
import { toBank } from "./present";

export const getBank = implement(contract.getBank, async (ctx) => ({
  ...toBank(ctx.bank),
  pending_jobs: await countPendingJobs(ctx),
}));
