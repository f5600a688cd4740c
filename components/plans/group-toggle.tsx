"use client";

import { ChevronDown, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import type { Task } from "@/lib/contract/schemas/task";
import { usePlanActions } from "./plan-actions";
import { nameOf } from "./task-look";

interface GroupToggleProps {
  group: Task;
  isCollapsed: boolean;
  className?: string;
}

export function GroupToggle({ group, isCollapsed, className }: GroupToggleProps): ReactNode {
  const { toggle } = usePlanActions();
  return (
    <IconButton
      icon={isCollapsed ? ChevronRight : ChevronDown}
      label={`Subtasks of ${nameOf(group)}`}
      aria-expanded={!isCollapsed}
      onClick={() => toggle(group.key)}
      className={className}
    />
  );
}
