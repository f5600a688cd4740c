"use client";

import { Route } from "lucide-react";
import { memo, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Page } from "@/components/ui/page";
import { EmptyState } from "@/components/ui/states";
import type { Task, TaskGraph } from "@/lib/contract/schemas/task";
import { GroupToggle } from "./group-toggle";
import { childrenByParent } from "./layout/lay-out-plan";
import { describeObstacle } from "./obstacle-wording";
import { useHoldUps } from "./obstacles";
import { usePlanActions } from "./plan-actions";
import { lookOf, matchesSearch, nameOf, quotedNameOf } from "./task-look";
import { TaskMenu } from "./task-menu";

interface PlanOutlineProps {
  graph: TaskGraph;
  collapsed: ReadonlySet<string>;
  search: string;
}

/** The plan as nested lists, with everything that the graph shows and does. */
export function PlanOutline({ graph, collapsed, search }: PlanOutlineProps): ReactNode {
  const found = graph.tasks.filter((task) => matchesSearch(task, search));
  const children = search ? new Map([[graph.plan.key, found]]) : childrenByParent(graph.tasks);
  const chain = new Set(graph.longest_chain);
  const names = new Map(graph.tasks.map((task) => [task.key, quotedNameOf(task)]));

  function itemsUnder(parentKey: string): ReactNode {
    return children.get(parentKey)?.map((task) => {
      const isGroup = children.has(task.key);
      const isCollapsed = collapsed.has(task.key);
      return (
        <li key={task.key}>
          <TaskRow
            task={task}
            isGroup={isGroup}
            isCollapsed={isCollapsed}
            isOnChain={chain.has(task.key)}
            waitsFor={task.depends_on.map((key) => names.get(key)).join(", ")}
          />
          {isGroup && !isCollapsed && <ul className="ml-3.5 border-l pl-2">{itemsUnder(task.key)}</ul>}
        </li>
      );
    });
  }

  return (
    <Page>
      {found.length === 0 ? (
        <EmptyState title="No task matches" />
      ) : (
        <ul aria-label="Tasks">{itemsUnder(graph.plan.key)}</ul>
      )}
    </Page>
  );
}

interface TaskRowProps {
  task: Task;
  isGroup: boolean;
  isCollapsed: boolean;
  isOnChain: boolean;
  waitsFor: string;
}

const TaskRow = memo(function TaskRow({
  task,
  isGroup,
  isCollapsed,
  isOnChain,
  waitsFor,
}: TaskRowProps): ReactNode {
  const { open } = usePlanActions();
  const { label, icon, tone } = lookOf(task);
  const holdUps = useHoldUps(task).map(describeObstacle).join(", and ");
  const remark = holdUps ? `Held up because ${holdUps}` : waitsFor && `Waits for ${waitsFor}`;
  return (
    <div className="flex items-center gap-1 border-b py-1.5 pr-1 hover:bg-subtle">
      <div className="w-7 shrink-0">{isGroup && <GroupToggle group={task} isCollapsed={isCollapsed} />}</div>
      <button
        type="button"
        onClick={() => open(task.id)}
        className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3 gap-y-1 rounded-sm text-left"
      >
        <span className="min-w-0 flex-1 basis-56">
          <span className="block truncate font-medium">{nameOf(task)}</span>
          {remark && <span className="block truncate text-muted text-xs">{remark}</span>}
        </span>
        {task.worker && <span className="max-w-40 truncate text-muted text-xs">{task.worker}</span>}
        {task.is_archived && <Badge>Archived</Badge>}
        {isOnChain && (
          <Badge tone="accent" icon={Route}>
            Longest chain
          </Badge>
        )}
        <span className="flex w-28">
          <Badge tone={tone} icon={icon}>
            {label}
          </Badge>
        </span>
      </button>
      <TaskMenu task={task} />
    </div>
  );
});
