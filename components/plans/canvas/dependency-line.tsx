"use client";

import { BaseEdge, EdgeLabelRenderer, type EdgeProps, getBezierPath } from "@xyflow/react";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { usePlanActions } from "../plan-actions";
import type { DependencyEdge } from "./flow-elements";

export function DependencyLine(props: EdgeProps<DependencyEdge>): ReactNode {
  const { canWrite, removeDependency } = usePlanActions();
  const [path, x, y] = getBezierPath(props);
  const dependency = props.data?.dependency;
  return (
    <>
      <BaseEdge path={path} markerEnd={props.markerEnd} />
      {props.selected && canWrite && dependency && (
        <EdgeLabelRenderer>
          <Button
            size="sm"
            icon={X}
            autoFocus
            onClick={() => removeDependency(dependency.key, dependency.depends_on)}
            style={{ transform: `translate(-50%, -50%) translate(${x}px, ${y}px)` }}
            className="nopan pointer-events-auto absolute z-10"
          >
            Remove dependency
          </Button>
        </EdgeLabelRenderer>
      )}
    </>
  );
}
