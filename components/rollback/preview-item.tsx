"use client";

import type { ReactNode } from "react";
import { SnapshotDiff } from "@/components/diff/snapshot-diff";
import { Badge } from "@/components/ui/badge";
import { valueText } from "@/components/ui/format";
import { Segmented } from "@/components/ui/segmented";
import { describeConflict } from "@/lib/contract/rollback-wording";
import type { Resolution, RollbackItem } from "@/lib/contract/schemas/rollback";

export type Decision = Resolution["to"] | "keep";

interface PreviewItemProps {
  item: RollbackItem;
  showBank: boolean;
  decision: Decision;
  onDecide: (decision: Decision) => void;
}

export function PreviewItem({ item, showBank, decision, onDecide }: PreviewItemProps): ReactNode {
  const { key, conflict, current, theirs } = item;
  const target = decision === "theirs" && theirs ? theirs : item.target;
  const archives = item.action === "archive" && decision !== "theirs";
  const options: { value: Decision; label: string }[] = [
    { value: "keep", label: "Keep" },
    ...(theirs ? [{ value: "theirs", label: "Use their edit" } as const] : []),
    { value: "original", label: "Roll back" },
  ];
  return (
    <li className="space-y-2 px-3 py-2.5">
      <div className="flex flex-wrap items-center gap-2">
        {conflict ? (
          <Badge tone="danger">Conflict</Badge>
        ) : (
          <Badge tone={archives ? "warning" : "info"}>{archives ? "Archive" : "Restore"}</Badge>
        )}
        <span className="truncate font-mono text-xs">{key}</span>
        {showBank && <span className="truncate text-muted text-xs">in {item.bank_name}</span>}
        {conflict && (
          <Segmented
            size="sm"
            className="ml-auto"
            label={`Decision for ${key}`}
            options={options}
            value={decision}
            onChange={onDecide}
          />
        )}
      </div>
      {conflict && (
        <p className="wrap-anywhere text-muted">
          {describeConflict(item)} Rolling it back {decision === "keep" ? "would" : "will"}{" "}
          {archives ? "archive it:" : "do this:"}
        </p>
      )}
      {archives ? (
        <p className="wrap-anywhere line-clamp-3">{valueText(current.contents?.value)}</p>
      ) : (
        <SnapshotDiff before={current} after={target} />
      )}
    </li>
  );
}
