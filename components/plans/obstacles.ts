import { createContext, useContext } from "react";
import type { Obstacle, Task, TaskGraph } from "@/lib/contract/schemas/task";

/** `abandoned` stops nothing by itself, but it means that a worker has gone and none has come since. */
export interface StuckTask {
  task: Task;
  cause: Obstacle["cause"] | "abandoned";
  note: string | null;
}

/** The tasks that need a person, by key. */
export function stuckTasksOf({ tasks, obstacles }: TaskGraph): Map<string, StuckTask> {
  const byKey = new Map(obstacles.map((obstacle) => [obstacle.key, obstacle]));
  return new Map(
    tasks.flatMap((task): [string, StuckTask][] => {
      const obstacle = byKey.get(task.key);
      if (obstacle) return [[task.key, { task, cause: obstacle.cause, note: obstacle.note }]];
      const isAbandoned = task.is_ready && task.status === "running" && task.worker !== null;
      return isAbandoned ? [[task.key, { task, cause: "abandoned", note: null }]] : [];
    }),
  );
}

export const StuckTasksContext = createContext<ReadonlyMap<string, StuckTask>>(new Map());

/** What keeps a waiting task from starting. */
export function useHoldUps({ status, held_up_by = [] }: Task): StuckTask[] {
  const stuck = useContext(StuckTasksContext);
  return status === "pending" ? held_up_by.flatMap((key) => stuck.get(key) ?? []) : [];
}
