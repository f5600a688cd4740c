import { type GraphTask, inOrder, type Moment, momentsOf } from "./order";

export interface TaskProgress extends GraphTask {
  status: string;
}

/** The unfinished tasks that cannot start until one of `keys` completes, nearest first. */
export function blockedBy(tasks: readonly TaskProgress[], keys: ReadonlySet<string>): string[] {
  const isOpen = (moment: Moment<TaskProgress>): boolean => moment.task.status !== "completed";
  const reached = new Set(
    momentsOf(tasks).filter((moment) => !moment.isStart && keys.has(moment.task.key) && isOpen(moment)),
  );
  for (const moment of reached) {
    for (const next of moment.leadsTo) if (isOpen(next)) reached.add(next);
  }
  return [...reached]
    .filter((moment) => moment.isStart && !keys.has(moment.task.key))
    .map((moment) => moment.task.key);
}

/** The most unfinished tasks that must run one after another, first to last. Parents add no step. */
export function longestRemainingChain(tasks: readonly TaskProgress[]): string[] {
  const parents = new Set(tasks.map((task) => task.parent_key));
  const open = tasks.filter((task) => task.status !== "completed");
  const longestTo = new Map<Moment<TaskProgress>, Chain | null>();
  let longest: Chain | null = null;

  for (const moment of inOrder(momentsOf(open))) {
    let chain = moment.waitsFor.map((earlier) => longestTo.get(earlier) ?? null).reduce(longer, null);
    if (moment.isStart && !parents.has(moment.task.key)) {
      chain = { last: moment.task.key, length: (chain?.length ?? 0) + 1, rest: chain };
    }
    longestTo.set(moment, chain);
    longest = longer(longest, chain);
  }

  const keys: string[] = [];
  for (let chain = longest; chain; chain = chain.rest) keys.push(chain.last);
  return keys.reverse();
}

interface Chain {
  last: string;
  length: number;
  rest: Chain | null;
}

function longer(first: Chain | null, second: Chain | null): Chain | null {
  return (second?.length ?? 0) > (first?.length ?? 0) ? second : first;
}
