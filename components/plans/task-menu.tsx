"use client";

import { Ellipsis, GitBranch, ListPlus, Pencil, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { Menu, MenuChoices, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import type { Task } from "@/lib/contract/schemas/task";
import { usePlanActions } from "./plan-actions";
import { shortKey } from "./task-look";

const STATUSES = [
  { value: "pending", label: "Pending" },
  { value: "running", label: "Running" },
  { value: "completed", label: "Completed" },
  { value: "failed", label: "Failed" },
  { value: "blocked", label: "Blocked" },
] as const;

export function TaskMenu({ task, className }: { task: Task; className?: string }): ReactNode {
  const { planKey, canWrite, setStatus, open, showDialog, remove } = usePlanActions();
  if (!canWrite) return null;
  return (
    <Menu
      trigger={
        <IconButton
          icon={Ellipsis}
          label={`Actions for ${shortKey(task.key, planKey)}`}
          className={className}
        />
      }
    >
      <MenuLabel>Status</MenuLabel>
      <MenuChoices value={task.status} options={STATUSES} onChange={(status) => setStatus(task, status)} />
      <MenuSeparator />
      <MenuItem icon={Pencil} onSelect={() => open(task.id)}>
        Edit
      </MenuItem>
      <MenuItem icon={GitBranch} onSelect={() => showDialog({ kind: "dependencies", key: task.key })}>
        Dependencies
      </MenuItem>
      <MenuItem icon={ListPlus} onSelect={() => showDialog({ kind: "add-task", parentKey: task.key })}>
        Add subtask
      </MenuItem>
      <MenuItem icon={Trash2} danger onSelect={() => remove(task)}>
        Remove from plan
      </MenuItem>
    </Menu>
  );
}
