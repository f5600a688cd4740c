import type { OperationError } from "@/components/data/call";
import { type Pages, useChange, usePages } from "@/components/data/hooks";
import { useUndo } from "@/components/data/undo";
import { plural } from "@/components/ui/format";
import { toast } from "@/components/ui/toast";
import type { ChangeSelector } from "@/lib/contract/schemas/activity";
import type { Resolution, RollbackReport } from "@/lib/contract/schemas/rollback";
import { describeExtent } from "./describe-extent";

/** Some changes in one bank, or all those of a key that is to be revoked. */
export type RollbackRequest = { subject: string } & (
  | { bank: string; selector: ChangeSelector; revoke?: undefined }
  | { revoke: string }
);

interface Rollback {
  preview: Pages<"rollBack"> | Pages<"revokeAndRollBack">;
  apply: (resolve: Resolution[]) => void;
  isApplying: boolean;
  error: OperationError | null;
}

// What a person is deciding on must hold still. The server notices if it has gone out of date.
const PREVIEW = { staleTime: Number.POSITIVE_INFINITY };
const DRY_RUN = { dry_run: true, limit: 25 };

function outcomeOf(report: RollbackReport): string {
  const { conflicts } = report;
  const left = conflicts.length > 0 ? `, and left ${plural(conflicts.length, "conflict")}` : "";
  return `Rolled back ${describeExtent(report) || "nothing"}${left}`;
}

export function useRollback(request: RollbackRequest, onDone: () => void): Rollback {
  const offerUndo = useUndo();
  const inBank = request.revoke === undefined ? { bank: request.bank, ...request.selector } : null;
  const ofKey = request.revoke === undefined ? null : { id: request.revoke };

  function onSuccess(report: RollbackReport): void {
    const { bank_ids, rollback_id } = report;
    const message = `${ofKey ? `Revoked ${request.subject}. ` : ""}${outcomeOf(report)}`;
    if (rollback_id)
      offerUndo(
        message,
        bank_ids.map((bank) => ({ bank, requestId: rollback_id })),
      );
    else toast(message);
    onDone();
  }

  const bankPreview = usePages("rollBack", inBank && { ...inBank, ...DRY_RUN }, PREVIEW);
  const keyPreview = usePages("revokeAndRollBack", ofKey && { ...ofKey, ...DRY_RUN }, PREVIEW);
  const rollBack = useChange("rollBack", { onSuccess, silent: true });
  const revoke = useChange("revokeAndRollBack", { onSuccess, silent: true });

  function apply(resolve: Resolution[]): void {
    // A key that is still writing would outdate every preview, so revoking takes whatever it wrote by then.
    if (ofKey) revoke.mutate({ ...ofKey, resolve, limit: 0 });
    if (inBank) rollBack.mutate({ ...inBank, resolve, limit: 0, if_preview: bankPreview.data?.[0]?.preview });
  }

  const change = ofKey ? revoke : rollBack;
  return {
    preview: ofKey ? keyPreview : bankPreview,
    apply,
    isApplying: change.isPending,
    error: change.error,
  };
}
