"use client";

import { Handle, type NodeProps } from "@xyflow/react";
import { Route } from "lucide-react";
import { type CSSProperties, memo, type ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { GroupToggle } from "../group-toggle";
import { describeObstacle } from "../obstacle-wording";
import { useHoldUps } from "../obstacles";
import { usePlanActions } from "../plan-actions";
import { ProgressBar } from "../progress-bar";
import { colorOf, LOOKS, type Look, lookOf, nameOf } from "../task-look";
import { TaskMenu } from "../task-menu";
import { SIDES, type TaskNode } from "./flow-elements";

/** A group stays `pending` until its last subtask completes, so it takes its look from them. */
export function lookOfNode({ task, subtasks }: TaskNode["data"]): Look {
  if (!subtasks || task.status !== "pending") return lookOf(task);
  if (subtasks.failed > 0) return { ...LOOKS.failed, label: `${subtasks.failed} failed` };
  if (subtasks.running > 0) return { ...LOOKS.running, label: `${subtasks.running} running` };
  return subtasks.ready > 0 ? { ...LOOKS.ready, label: `${subtasks.ready} ready` } : lookOf(task);
}

function TaskCardView({ data }: NodeProps<TaskNode>): ReactNode {
  const { task, subtasks, isCollapsed, isOnChain, isOpen, isFound, direction } = data;
  const { canWrite, open } = usePlanActions();
  const holdUp = useHoldUps(task)[0];
  const { label, icon: Icon, tone } = lookOfNode(data);
  const name = nameOf(task);
  const isFrame = subtasks && !isCollapsed;
  const progress = subtasks && `${subtasks.completed}/${subtasks.total}`;
  const detail = progress ?? (holdUp && nameOf(holdUp.task)) ?? (task.is_archived ? "archived" : task.worker);

  return (
    <div
      data-task={task.key}
      data-tone={tone}
      style={{ "--tone": colorOf(tone) } as CSSProperties}
      className={cn(
        "task-card",
        isFrame && "is-frame",
        isOnChain && "on-chain",
        (isOpen || isFound) && "is-marked",
      )}
    >
      <Handle type="target" position={SIDES[direction].target} isConnectable={canWrite} />
      <button
        type="button"
        title={holdUp ? `${name}\nHeld up because ${describeObstacle(holdUp)}.` : name}
        onClick={() => open(task.id)}
        className="task-body"
      >
        <span className="task-title">{name}</span>
        <span className="task-state">
          <Icon aria-hidden />
          <span className="task-label">{label}</span>
          {detail && <span className="task-detail">{detail}</span>}
          {isOnChain && <Route aria-label="On the longest chain" className="task-chain" />}
        </span>
      </button>
      <div className="task-tools nopan">
        <TaskMenu task={task} className="task-menu h-6" />
        {subtasks && <GroupToggle group={task} isCollapsed={isCollapsed} className="h-6" />}
      </div>
      {subtasks && isCollapsed && (
        <ProgressBar counts={subtasks} className="absolute inset-x-2.5 bottom-0.5 h-0.75" />
      )}
      <Handle type="source" position={SIDES[direction].source} isConnectable={canWrite} />
    </div>
  );
}

// Every reload makes new node objects, and few of them differ.
export const TaskCard = memo(TaskCardView, (a, b) => JSON.stringify(a.data) === JSON.stringify(b.data));
