"use client";

import { type ReactNode, useState } from "react";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { plural } from "@/components/ui/format";
import { Notice } from "@/components/ui/states";
import { describeLimits } from "@/lib/contract/rollback-wording";
import type { Resolution, RollbackItem, RollbackReport } from "@/lib/contract/schemas/rollback";
import { describeExtent } from "./describe-extent";
import { type Decision, PreviewItem } from "./preview-item";
import { type RollbackRequest, useRollback } from "./use-rollback";

const ABOUT_REVOKING =
  "The key stops working for good. Its writes are rolled back in all its banks, which you can undo.";
const ABOUT_ROLLING_BACK = "What was added is archived, and what was changed is restored. You can undo this.";

/** A decision holds only for the memory as it was shown. */
function nameOf({ bank_id, id, last_event }: RollbackItem): string {
  return `${bank_id} ${id} ${last_event}`;
}

function Summary({ report }: { report: RollbackReport }): ReactNode {
  const { conflicts } = report;
  const extent = describeExtent(report);
  const limits = describeLimits(report);
  return (
    <>
      <p className="font-medium">
        {extent
          ? `${extent} will be rolled back.`
          : conflicts.length === 0 && "There is nothing to roll back."}
        {conflicts.length > 0 &&
          ` ${plural(conflicts.length, "conflict")} will be kept, unless you decide otherwise.`}
      </p>
      {limits.length > 0 && <Notice tone="warning">{limits.join(" ")}</Notice>}
    </>
  );
}

export function RollbackDialog({
  request,
  onClose,
}: {
  request: RollbackRequest;
  onClose: () => void;
}): ReactNode {
  const { preview, apply, isApplying, error } = useRollback(request, onClose);
  const [decisions, setDecisions] = useState<Record<string, Decision>>({});
  const revokes = request.revoke !== undefined;
  const pages: RollbackReport[] | undefined = preview.data;
  const report = pages?.[0];
  const items = pages?.flatMap((page) => page.items) ?? [];
  const resolve = items.flatMap((item): Resolution[] => {
    const to = decisions[nameOf(item)] ?? "keep";
    return to === "keep" ? [] : [{ key: item.key, bank_id: item.bank_id, to, if_event: item.last_event }];
  });
  const count = (report?.changed.length ?? 0) + resolve.length;

  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="lg"
      title={revokes ? `Revoke ${request.subject} and undo its writes` : `Roll back ${request.subject}`}
      description={revokes ? ABOUT_REVOKING : ABOUT_ROLLING_BACK}
      footer={
        <>
          {error && (
            <Notice tone="danger" className="w-full">
              {error.message}
            </Notice>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button
            variant={revokes ? "danger" : "primary"}
            disabled={!report || (count === 0 && report.others.length === 0 && !revokes)}
            loading={isApplying}
            onClick={() => apply(resolve)}
          >
            {revokes ? "Revoke and roll back" : "Roll back"}
            {count > 0 && ` ${plural(count, "memory", "memories")}`}
          </Button>
        </>
      }
    >
      <Loaded query={{ data: report, error: preview.error, refetch: preview.refetch }}>
        {(loaded) => <Summary report={loaded} />}
      </Loaded>
      {items.length > 0 && (
        <ul aria-label="Preview" className="divide-y rounded-lg border">
          {items.map((item) => (
            <PreviewItem
              key={nameOf(item)}
              item={item}
              showBank={revokes && (report?.bank_ids.length !== 1 || item.bank_id !== report.bank_ids[0])}
              decision={decisions[nameOf(item)] ?? "keep"}
              onDecide={(decision) => setDecisions({ ...decisions, [nameOf(item)]: decision })}
            />
          ))}
        </ul>
      )}
      <LoadMore query={preview} />
    </Dialog>
  );
}
