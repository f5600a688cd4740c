import * as contract from "@/lib/contract/claims";
import { implement } from "@/lib/core/kernel/request/implement";
import { requireRunningClaim } from "./claims";
import { setStatus } from "./set-status";

export const releaseTask = implement(contract.releaseTask, async (ctx, { key, claim_id }) => {
  const { task } = await requireRunningClaim(ctx, key, claim_id);
  return setStatus(ctx, task, { status: "pending" });
});
