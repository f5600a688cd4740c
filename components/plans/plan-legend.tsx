import { Route } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { formatCount } from "@/components/ui/format";
import type { TaskGraph } from "@/lib/contract/schemas/task";
import { LOOKS, lookOf } from "./task-look";

/** Explains the colours, and counts the tasks in each. */
export function PlanLegend({ graph }: { graph: TaskGraph }): ReactNode {
  const parents = new Set(graph.tasks.map((task) => task.parent_key));
  const looks = graph.tasks.filter((task) => !parents.has(task.key)).map(lookOf);
  const tallies = Object.values(LOOKS)
    .map((look) => ({ ...look, count: looks.filter((each) => each === look).length }))
    .filter(({ count }) => count > 0);

  return (
    // Always one line: were it to wrap as counts change, the graph below would jump.
    <ul
      aria-label="Tasks by state"
      className="flex min-w-0 flex-1 basis-full gap-1.5 overflow-x-auto @3xl:basis-0 @3xl:justify-end-safe"
    >
      {tallies.map(({ label, icon, tone, count }) => (
        <li key={label} className="flex shrink-0">
          <Badge tone={tone} icon={icon}>
            {label} {formatCount(count)}
          </Badge>
        </li>
      ))}
      {graph.longest_chain.length > 1 && (
        <li className="flex shrink-0">
          <Badge tone="accent" icon={Route}>
            Longest chain {formatCount(graph.longest_chain.length)}
          </Badge>
        </li>
      )}
    </ul>
  );
}
