"use client";

import type { ReactNode } from "react";
import { SnapshotDiff } from "@/components/diff/snapshot-diff";
import { MemoryLine } from "@/components/memory/text-line";
import { isGeneratedKey, titleOf } from "@/components/memory/title";
import { Badge } from "@/components/ui/badge";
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
  const memory = { key, value: (current.contents ?? target.contents)?.value ?? "" };
  // Where the text changes, the diff shows it.
  const showsDiff = !archives && current.version !== target.version;
  const options: { value: Decision; label: string }[] = [
    { value: "keep", label: "Keep" },
    ...(theirs ? [{ value: "theirs", label: "Use their edit" } as const] : []),
    { value: "original", label: "Roll back" },
  ];
  return (
    <li className="space-y-2 px-3 py-2.5">
      <div className="flex flex-wrap items-baseline gap-2">
        {conflict ? (
          <Badge tone="danger">Conflict</Badge>
        ) : (
          <Badge tone={archives ? "warning" : "info"}>{archives ? "Archive" : "Restore"}</Badge>
        )}
        <p className="wrap-anywhere line-clamp-3 min-w-0 flex-1 basis-48">
          {showsDiff ? (
            <span className={isGeneratedKey(key) ? "line-clamp-1" : "font-mono text-xs"}>
              {titleOf(memory)}
            </span>
          ) : (
            <MemoryLine memory={memory} />
          )}
        </p>
        {showBank && <span className="truncate text-muted text-xs">in {item.bank_name}</span>}
        {conflict && (
          <Segmented
            size="sm"
            className="ml-auto"
            label={`Decision for ${titleOf(memory)}`}
            options={options}
            value={decision}
            onChange={onDecide}
          />
        )}
      </div>
      {conflict && (
        <p className="wrap-anywhere text-muted">
          {describeConflict(item)} Rolling it back {decision === "keep" ? "would" : "will"}{" "}
          {archives ? "archive it." : "do this:"}
        </p>
      )}
      {!archives && <SnapshotDiff before={current} after={target} />}
    </li>
  );
}
