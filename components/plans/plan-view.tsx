"use client";

import dynamic from "next/dynamic";
import { useQueryStates } from "nuqs";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useRefresh } from "@/components/data/hooks";
import { useUndo } from "@/components/data/undo";
import { useOpenMemory } from "@/components/navigation/panel-params";
import { MemoryPanel } from "@/components/panel/memory-panel";
import { SearchInput } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState, Loading } from "@/components/ui/states";
import type { TaskGraph } from "@/lib/contract/schemas/task";
import { AddTaskDialog } from "./add-task-dialog";
import { DependenciesDialog } from "./dependencies-dialog";
import { StuckTasksContext, stuckTasksOf } from "./obstacles";
import { type PlanActions, PlanActionsContext, type PlanDialog, planEdits } from "./plan-actions";
import { PlanHeader } from "./plan-header";
import { PlanLegend } from "./plan-legend";
import { PlanOutline } from "./plan-outline";
import { RenameTaskDialog } from "./rename-task-dialog";
import { planParams } from "./search-params";
import { StuckTasks } from "./stuck-tasks";

const PlanCanvas = dynamic(() => import("./canvas/plan-canvas").then((module) => module.PlanCanvas), {
  ssr: false,
  loading: () => <Loading className="p-6" />,
});

/** A plan with more tasks than this opens with its subtasks collapsed. */
const MAX_TASKS_EXPANDED = 40;
const VIEWS = [
  { value: "graph", label: "Graph" },
  { value: "outline", label: "Outline" },
] as const;

export function PlanView({ graph, isStale }: { graph: TaskGraph; isStale: boolean }): ReactNode {
  const { plan, tasks } = graph;
  const bank = useBank();
  const refresh = useRefresh();
  const [{ view }, setParams] = useQueryStates(planParams);
  const [openId, open] = useOpenMemory();
  const offerUndo = useUndo();
  const [dialog, setDialog] = useState<PlanDialog | null>(null);
  const [search, setSearch] = useState("");
  const groups = tasks.map((task) => task.parent_key).filter((key) => key !== plan.key);
  const [collapsed, setCollapsed] = useState(() => new Set(tasks.length > MAX_TASKS_EXPANDED ? groups : []));

  const stuck = useMemo(() => stuckTasksOf(graph), [graph]);
  // Through a ref, so that a worker's progress does not make new actions and so draw every card again.
  const latest = useRef(tasks);
  useEffect(() => {
    latest.current = tasks;
  }, [tasks]);

  const actions = useMemo(
    (): PlanActions => ({
      ...planEdits(bank.id, (key) => latest.current.find((task) => task.key === key), refresh, offerUndo),
      planKey: plan.key,
      canWrite: bank.canWrite,
      open,
      toggle: (key) => setCollapsed((keys) => toggled(keys, key)),
      showDialog: setDialog,
    }),
    [bank.id, bank.canWrite, plan.key, refresh, offerUndo, open],
  );
  const edited = dialog && "key" in dialog && tasks.find((task) => task.key === dialog.key);
  const closeDialog = (): void => setDialog(null);
  const shown = { graph, collapsed, search };

  return (
    <PlanActionsContext value={actions}>
      <div className="@container flex min-h-0 flex-1 flex-col">
        <PlanHeader
          graph={graph}
          isStale={isStale}
          onCollapseAll={groups.length > 0 ? (all) => setCollapsed(new Set(all ? groups : [])) : undefined}
        />
        <div className="flex flex-wrap items-center gap-2 border-b px-4 py-2.5">
          <Segmented
            label="View"
            value={view}
            options={VIEWS}
            onChange={(chosen) => setParams({ view: chosen })}
          />
          <SearchInput
            label="Find a task"
            className="w-48"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
          <PlanLegend graph={graph} />
        </div>
        <StuckTasksContext value={stuck}>
          <StuckTasks graph={graph} />
          {tasks.length === 0 && (
            <EmptyState title="This plan has no tasks" description="Add one to begin." />
          )}
          {tasks.length > 0 &&
            (view === "graph" ? <PlanCanvas {...shown} openId={openId} /> : <PlanOutline {...shown} />)}
        </StuckTasksContext>
      </div>
      {openId && <MemoryPanel key={openId} bank={bank.id} id={openId} onClose={() => open(null)} />}
      {dialog?.kind === "add-task" && (
        <AddTaskDialog tasks={tasks} parent={dialog.parent} onClose={closeDialog} />
      )}
      {edited && dialog.kind === "dependencies" && (
        <DependenciesDialog task={edited} tasks={tasks} onClose={closeDialog} />
      )}
      {edited && dialog.kind === "rename" && <RenameTaskDialog task={edited} onClose={closeDialog} />}
    </PlanActionsContext>
  );
}

function toggled(keys: ReadonlySet<string>, key: string): Set<string> {
  const next = new Set(keys);
  if (!next.delete(key)) next.add(key);
  return next;
}
