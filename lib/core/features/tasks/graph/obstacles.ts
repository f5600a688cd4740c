import type { Obstacle } from "@/lib/contract/schemas/task";
import { inOrder, type Moment, momentsOf } from "./order";
import type { TaskProgress } from "./remaining-work";

export interface GuardedTask extends TaskProgress {
  is_locked: boolean;
  is_archived: boolean;
}

const MOST_NAMED = 3;

/** Why each task that no worker will be handed is so, by key. It mirrors what `readyTasks` leaves out. */
export function causesOf(tasks: readonly GuardedTask[]): Map<string, Obstacle["cause"]> {
  const groups = new Set(tasks.map((task) => task.parent_key));
  const open = tasks.filter((task) => task.status !== "completed");
  const groupsWithWork = new Set(open.map((task) => task.parent_key));

  function causeOf({ key, status, is_archived, is_locked }: GuardedTask): Obstacle["cause"] | undefined {
    if (status === "failed" || status === "blocked") return status;
    if (is_archived) return "archived";
    if (groups.has(key)) return groupsWithWork.has(key) ? undefined : "unclosed";
    return is_locked ? "locked" : undefined;
  }
  return new Map(
    open.flatMap((task) => {
      const cause = causeOf(task);
      return cause ? [[task.key, cause]] : [];
    }),
  );
}

/** For each unfinished task that cannot start because of these obstacles, the first few that it waits for. */
export function holdUps(
  tasks: readonly TaskProgress[],
  obstacles: ReadonlyMap<string, unknown>,
): Map<string, string[]> {
  const passedOn = new Map<Moment<TaskProgress>, string[]>();
  const heldUp = new Map<string, string[]>();
  for (const moment of inOrder(momentsOf(tasks.filter((task) => task.status !== "completed")))) {
    const { key } = moment.task;
    const keys = [...new Set(moment.waitsFor.flatMap((earlier) => passedOn.get(earlier) ?? []))].slice(
      0,
      MOST_NAMED,
    );
    if (moment.isStart && keys.length > 0) heldUp.set(key, keys);
    // From its start, an obstacle holds up its subtasks as well as what waits for its end.
    passedOn.set(moment, moment.isStart && obstacles.has(key) ? [key, ...keys] : keys);
  }
  return heldUp;
}
