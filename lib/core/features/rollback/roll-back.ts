import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/rollback";
import { selectedBy } from "@/lib/core/features/activity/select-events";
import { requirePermission } from "@/lib/core/kernel/access/actor";
import { implement } from "@/lib/core/kernel/request/implement";
import { openCaptureBanks } from "./captured-turns";
import { carryOut } from "./carry-out";
import { undoDecisions } from "./decisions";
import { planRollback } from "./plan";

export const rollBack = implement(contract.rollBack, async (ctx, input) => {
  const selected = selectedBy(input);
  if (!selected) {
    throw new CairnError(
      "invalid_input",
      "Say what to roll back: key_id, account_id, job, run_id, import_id, request_id, memory_id, after or before.",
    );
  }
  // The reply holds contents.
  requirePermission(ctx.actor, "memory:read");
  const captured = input.run_id ? await openCaptureBanks(ctx, selected) : [];
  const report = await carryOut(ctx, await planRollback([ctx, ...captured], selected), input);
  return input.request_id && !input.dry_run ? undoDecisions(ctx, selected, report) : report;
});
