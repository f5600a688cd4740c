import * as contract from "@/lib/contract/plans";
import { implement } from "@/lib/core/kernel/request/implement";
import { findByKey } from "@/lib/core/memory/rows/lookup";
import { taskNotFound } from "./lookup";
import { setStatus } from "./set-status";

export const updateTaskStatus = implement(contract.updateTaskStatus, async (ctx, input) => {
  // Any memory can be given a status, which makes it a task.
  const memory = await findByKey(ctx, input.key);
  if (!memory) throw taskNotFound(input.key);
  return setStatus(ctx, memory, input);
});
