"use client";

import {
  Archive,
  ArchiveRestore,
  ArrowLeft,
  ChevronsDownUp,
  ChevronsUpDown,
  Copy,
  Ellipsis,
  Pencil,
  Plus,
} from "lucide-react";
import type { ReactNode } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useChange } from "@/components/data/hooks";
import { useUndo } from "@/components/data/undo";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink, IconButton } from "@/components/ui/button";
import { copyText } from "@/components/ui/copy-button";
import { formatCount } from "@/components/ui/format";
import { Menu, MenuItem } from "@/components/ui/menu";
import { toast } from "@/components/ui/toast";
import type { TaskGraph } from "@/lib/contract/schemas/task";
import { toMermaid } from "./mermaid";
import { usePlanActions } from "./plan-actions";
import { PlanStatus } from "./plan-status";
import { ProgressBar } from "./progress-bar";
import { titleOfPlan } from "./task-look";

interface PlanHeaderProps {
  graph: TaskGraph;
  isStale: boolean;
  /** Absent when the plan has no subtasks. */
  onCollapseAll?: (isCollapsed: boolean) => void;
}

export function PlanHeader({ graph, isStale, onCollapseAll }: PlanHeaderProps): ReactNode {
  const { plan } = graph;
  const bank = useBank().id;
  const { canWrite, open, showDialog } = usePlanActions();
  const offerUndo = useUndo();
  const update = useChange("updateMemory", {
    onSuccess: ({ is_archived }, _input, requestId) =>
      offerUndo(`${is_archived ? "Archived" : "Unarchived"} the plan`, { bank, requestId }),
  });

  async function copyMermaid(): Promise<void> {
    if (await copyText(toMermaid(graph))) toast("Copied as Mermaid");
  }

  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 pt-3">
      <div className="flex min-w-0 flex-1 basis-64 items-center gap-2">
        <ButtonLink
          href={`/banks/${bank}/plans`}
          variant="ghost"
          size="sm"
          icon={ArrowLeft}
          aria-label="All plans"
        />
        <h1 className="truncate font-semibold text-base" title={plan.key}>
          {titleOfPlan(plan)}
        </h1>
        <PlanStatus plan={plan} />
        {isStale && <Badge tone="warning">Reconnecting</Badge>}
      </div>
      <div className="flex items-center gap-2 max-sm:flex-1">
        <ProgressBar counts={plan.counts} className="w-20 sm:w-28" />
        <p role="status" className="whitespace-nowrap text-muted text-xs tabular-nums">
          {formatCount(plan.counts.completed)} of {formatCount(plan.counts.total)} done
        </p>
      </div>
      <div className="flex items-center gap-1">
        {canWrite && (
          <Button icon={Plus} onClick={() => showDialog({ kind: "add-task" })}>
            Add task
          </Button>
        )}
        <Menu trigger={<IconButton icon={Ellipsis} size="md" label="Plan actions" />}>
          <MenuItem icon={Copy} onSelect={copyMermaid}>
            Copy as Mermaid
          </MenuItem>
          <MenuItem icon={Pencil} onSelect={() => open(plan.id)}>
            Details and history
          </MenuItem>
          {onCollapseAll && (
            <>
              <MenuItem icon={ChevronsUpDown} onSelect={() => onCollapseAll(false)}>
                Expand all subtasks
              </MenuItem>
              <MenuItem icon={ChevronsDownUp} onSelect={() => onCollapseAll(true)}>
                Collapse all subtasks
              </MenuItem>
            </>
          )}
          {canWrite && (
            <MenuItem
              icon={plan.is_archived ? ArchiveRestore : Archive}
              onSelect={() => update.mutate({ bank, id: plan.id, is_archived: !plan.is_archived })}
            >
              {plan.is_archived ? "Unarchive plan" : "Archive plan"}
            </MenuItem>
          )}
        </Menu>
      </div>
    </div>
  );
}
