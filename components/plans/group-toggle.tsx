"use client";

import { ChevronDown, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { usePlanActions } from "./plan-actions";
import { shortKey } from "./task-look";

interface GroupToggleProps {
  groupKey: string;
  isCollapsed: boolean;
  className?: string;
}

export function GroupToggle({ groupKey, isCollapsed, className }: GroupToggleProps): ReactNode {
  const { planKey, toggle } = usePlanActions();
  return (
    <IconButton
      icon={isCollapsed ? ChevronRight : ChevronDown}
      label={`Subtasks of ${shortKey(groupKey, planKey)}`}
      aria-expanded={!isCollapsed}
      onClick={() => toggle(groupKey)}
      className={className}
    />
  );
}
