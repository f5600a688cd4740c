import type { Task, TaskCounts } from "@/lib/contract/schemas/task";
import { pathsOf } from "./layout/lay-out-plan";

export type SubtaskCounts = TaskCounts & { ready: number };

/** For each task that has subtasks, the progress of the work below it. */
export function subtaskCounts(tasks: readonly Task[]): Map<string, SubtaskCounts> {
  const parents = new Set(tasks.map((task) => task.parent_key));
  const paths = pathsOf(tasks);
  const counts = new Map<string, SubtaskCounts>();
  for (const task of tasks.filter(({ key }) => !parents.has(key))) {
    for (const group of paths.get(task.key)?.slice(0, -1) ?? []) {
      const tally = counts.get(group) ?? {
        total: 0,
        pending: 0,
        running: 0,
        completed: 0,
        failed: 0,
        blocked: 0,
        ready: 0,
      };
      tally.total += 1;
      tally[task.status] += 1;
      if (task.is_ready) tally.ready += 1;
      counts.set(group, tally);
    }
  }
  return counts;
}
