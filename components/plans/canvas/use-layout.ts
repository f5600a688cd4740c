import { useState } from "react";
import type { TaskGraph } from "@/lib/contract/schemas/task";
import type { Boxes } from "../layout/boxes";
import { layOutPlan } from "../layout/lay-out-plan";

interface Layout {
  boxes: Boxes;
  /** False once tasks or dependencies have changed around nodes that were left in place. */
  isTidy: boolean;
}

interface Remembered extends Layout {
  shape: string;
  collapsed: ReadonlySet<string>;
}

/** Nodes move only when the person collapses, expands or tidies, never because the plan changed. */
export function useLayout(
  { plan, tasks }: TaskGraph,
  collapsed: ReadonlySet<string>,
): Layout & { tidy: () => void } {
  const shape = JSON.stringify(tasks.map((task) => [task.key, task.parent_key, task.depends_on]));
  const layOut = (previous?: Boxes): Remembered => ({
    shape,
    collapsed,
    boxes: layOutPlan(plan.key, tasks, collapsed, previous),
    isTidy: !previous,
  });

  const [remembered, remember] = useState(() => layOut());
  let current = remembered;
  if (collapsed !== remembered.collapsed) current = layOut();
  else if (shape !== remembered.shape) current = layOut(remembered.boxes);
  if (current !== remembered) remember(current);

  return { boxes: current.boxes, isTidy: current.isTidy, tidy: () => remember(layOut()) };
}
