import * as contract from "@/lib/contract/claims";
import { implement } from "@/lib/core/kernel/request/implement";
import { leaseEnd, requireRunningClaim, saveClaim } from "./claims";

export const renewClaim = implement(contract.renewClaim, async (ctx, { key, claim_id, lease_seconds }) => {
  const { worker } = await requireRunningClaim(ctx, key, claim_id);
  const lease = leaseEnd(ctx, lease_seconds);
  await saveClaim(ctx, key, { lease_expires_at: lease });
  return { claim_id, worker, lease_expires_at: lease.toISOString() };
});
