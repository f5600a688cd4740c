import * as contract from "@/lib/contract/claims";
import { implement } from "@/lib/core/kernel/request/implement";
import { claimLost, requireClaim, saveClaim } from "./claims";
import { tasksBlockedBy } from "./list-blocked-tasks";
import { setStatus, toTaskUpdate } from "./set-status";

const MAX_BLOCKED_KEYS = 100;

export const finishTask = implement(contract.finishTask, async (ctx, input) => {
  const { key, claim_id, status } = input;
  const { task, worker } = await requireClaim(ctx, key, claim_id);
  const isRetry = task.status !== "running";
  if (isRetry && task.status !== status) throw claimLost(key, `you already marked it ${task.status}`);

  const update = isRetry ? toTaskUpdate(task, status, false) : await setStatus(ctx, task, input);
  // The claim is kept without its lease, to name the worker and to recognise a retry.
  await saveClaim(ctx, key, { claim_id, worker, lease_expires_at: null });
  if (status === "completed") return update;

  const blocked = await tasksBlockedBy(ctx, key);
  return { ...update, blocked_keys: blocked.slice(0, MAX_BLOCKED_KEYS).map((each) => each.key) };
});
