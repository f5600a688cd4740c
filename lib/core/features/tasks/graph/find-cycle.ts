import { type GraphTask, inOrder, type Moment, momentsOf } from "./order";

/** The keys of tasks that wait for each other in a ring, each for the next; null if there are none. */
export function findCycle(tasks: readonly GraphTask[]): string[] | null {
  const moments = momentsOf(tasks);
  const possible = new Set(inOrder(moments));
  const isStuck = (moment: Moment<GraphTask>): boolean => !possible.has(moment);

  // Every stuck moment waits for another stuck one, so this walk must come back on itself.
  const walked = new Set<Moment<GraphTask>>();
  let current = moments.find(isStuck);
  while (current && !walked.has(current)) {
    walked.add(current);
    current = current.waitsFor.find(isStuck);
  }
  if (!current) return null;

  const path = [...walked];
  return [...new Set(path.slice(path.indexOf(current)).map((moment) => moment.task.key))];
}
