import { useState } from "react";
import type { TaskGraph } from "@/lib/contract/schemas/task";
import type { Direction, Size } from "../layout/boxes";
import { type Layout, layOutToFit } from "../layout/lay-out-plan";

/** Laid out again whenever tasks or dependencies change or a group folds. A change of status moves nothing. */
export function useLayout({ plan, tasks }: TaskGraph, collapsed: ReadonlySet<string>, view: Size): Layout {
  const shape = JSON.stringify(
    tasks.map((task) => [task.key, task.parent_key, task.depends_on, collapsed.has(task.key)]),
  );
  function layOut(preferred: Direction): Layout & { shape: string } {
    return { shape, ...layOutToFit(plan.key, tasks, collapsed, view, preferred) };
  }

  const [remembered, remember] = useState(() => layOut("right"));
  if (remembered.shape === shape) return remembered;
  const current = layOut(remembered.direction);
  remember(current);
  return current;
}
