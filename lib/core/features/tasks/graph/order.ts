export interface GraphTask {
  key: string;
  parent_key: string | null;
  depends_on: readonly string[];
}

/** The start or the end of a task. Two moments per task let one graph hold both nesting and dependencies. */
export interface Moment<Task extends GraphTask> {
  task: Task;
  isStart: boolean;
  waitsFor: Moment<Task>[];
  leadsTo: Moment<Task>[];
}

/**
 * A task starts after its parent starts and its dependencies end. It ends after its children end.
 * Keys that name none of the given tasks are ignored.
 */
export function momentsOf<Task extends GraphTask>(tasks: readonly Task[]): Moment<Task>[] {
  const spans = new Map(
    tasks.map((task) => [task.key, { start: moment(task, true), end: moment(task, false) }]),
  );
  for (const { start, end } of spans.values()) {
    follow(start, end);
    for (const key of start.task.depends_on) follow(spans.get(key)?.end, start);
    const parent = start.task.parent_key === null ? undefined : spans.get(start.task.parent_key);
    follow(parent?.start, start);
    follow(end, parent?.end);
  }
  return [...spans.values()].flatMap(({ start, end }) => [start, end]);
}

/** Earliest first. Moments on or behind a cycle can never happen, and are left out. */
export function inOrder<Task extends GraphTask>(moments: readonly Moment<Task>[]): Moment<Task>[] {
  const waiting = new Map(moments.map((each) => [each, each.waitsFor.length]));
  const ordered = moments.filter((each) => each.waitsFor.length === 0);
  for (const passed of ordered) {
    for (const next of passed.leadsTo) {
      const left = (waiting.get(next) ?? 0) - 1;
      waiting.set(next, left);
      if (left === 0) ordered.push(next);
    }
  }
  return ordered;
}

function moment<Task extends GraphTask>(task: Task, isStart: boolean): Moment<Task> {
  return { task, isStart, waitsFor: [], leadsTo: [] };
}

function follow<Task extends GraphTask>(earlier?: Moment<Task>, later?: Moment<Task>): void {
  if (!earlier || !later) return;
  later.waitsFor.push(earlier);
  earlier.leadsTo.push(later);
}
