"use client";

import { Ellipsis, GitBranch, ListPlus, LockOpen, Pencil, TextCursorInput, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { Menu, MenuChoices, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import type { Task } from "@/lib/contract/schemas/task";
import { WAYS_OUT } from "./obstacle-wording";
import { useHoldUps } from "./obstacles";
import { usePlanActions } from "./plan-actions";
import { nameOf, quotedNameOf } from "./task-look";

const STATUSES = [
  { value: "pending", label: "Pending" },
  { value: "running", label: "Running" },
  { value: "completed", label: "Completed" },
  { value: "failed", label: "Failed" },
  { value: "blocked", label: "Blocked" },
] as const;

export function TaskMenu({ task, className }: { task: Task; className?: string }): ReactNode {
  const { canWrite, change, open, showDialog, remove } = usePlanActions();
  if (!canWrite) return null;
  return (
    <Menu
      trigger={<IconButton icon={Ellipsis} label={`Actions for ${nameOf(task)}`} className={className} />}
    >
      <WaysOut task={task} />
      <MenuLabel>Status</MenuLabel>
      <MenuChoices
        value={task.status}
        options={STATUSES}
        onChange={(status) => change(task, { status }, `${quotedNameOf(task)} is ${status}`)}
      />
      <MenuSeparator />
      <MenuItem icon={TextCursorInput} onSelect={() => showDialog({ kind: "rename", key: task.key })}>
        Rename
      </MenuItem>
      <MenuItem icon={Pencil} onSelect={() => open(task.id)}>
        Edit
      </MenuItem>
      <MenuItem icon={GitBranch} onSelect={() => showDialog({ kind: "dependencies", key: task.key })}>
        Dependencies
      </MenuItem>
      <MenuItem icon={ListPlus} onSelect={() => showDialog({ kind: "add-task", parent: task })}>
        Add subtask
      </MenuItem>
      <MenuItem icon={Trash2} danger onSelect={() => remove(task)}>
        Remove from plan
      </MenuItem>
    </Menu>
  );
}

function WaysOut({ task }: { task: Task }): ReactNode {
  const { change } = usePlanActions();
  const holdUps = useHoldUps(task);
  if (holdUps.length === 0) return null;
  return (
    <>
      <MenuLabel>To let it start</MenuLabel>
      {holdUps.map(({ task: obstacle, cause }) => {
        const [way] = WAYS_OUT[cause];
        const name = quotedNameOf(obstacle);
        return (
          <MenuItem
            key={obstacle.key}
            icon={LockOpen}
            onSelect={() => change(obstacle, way.change, `${name} ${way.outcome}`)}
          >
            <span className="truncate">{`${way.label} ${name}`}</span>
          </MenuItem>
        );
      })}
      <MenuSeparator />
    </>
  );
}
