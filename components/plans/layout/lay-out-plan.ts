import { arrange } from "./arrange";
import { type Boxes, CARD, type Direction, extentOf, type Item, type Size, zoomToFit } from "./boxes";

export interface Placeable {
  key: string;
  parent_key: string;
  depends_on: string[];
}

/** Where a group's contents begin, inside its frame and below its heading. */
export const GROUP_INSET = { x: 16, y: 52 };

/**
 * The box of every visible task, relative to its group's contents. Each group is arranged by itself and
 * then placed as one item.
 */
export function layOutPlan(
  planKey: string,
  tasks: readonly Placeable[],
  collapsed: ReadonlySet<string>,
  direction: Direction = "right",
): Boxes {
  const children = childrenByParent(tasks);
  const waits = siblingWaits(tasks);
  const boxes: Boxes = new Map();

  function placeChildren(parentKey: string): Size {
    const items = (children.get(parentKey) ?? []).map(
      ({ key }): Item => ({ key, after: [...(waits.get(key) ?? [])], ...sizeOf(key) }),
    );
    const placed = arrange(items, direction);
    for (const [key, box] of placed) boxes.set(key, box);
    return extentOf(placed.values());
  }

  function sizeOf(key: string): Size {
    if (!children.has(key) || collapsed.has(key)) return CARD;
    const { width, height } = placeChildren(key);
    return { width: width + 2 * GROUP_INSET.x, height: height + GROUP_INSET.y + GROUP_INSET.x };
  }

  placeChildren(planKey);
  return boxes;
}

export interface Layout {
  boxes: Boxes;
  direction: Direction;
}

/** Down to this zoom, a plan is easy enough to read that its direction is left alone. */
const EASY_ZOOM = 0.7;
/** How much larger the other direction must show a plan before it turns, so that small edits do not flip it. */
const WORTH_TURNING = 1.25;

/** Lays a plan out in the direction that it had, unless the other fits the view clearly better. */
export function layOutToFit(
  planKey: string,
  tasks: readonly Placeable[],
  collapsed: ReadonlySet<string>,
  view: Size,
  preferred: Direction,
): Layout {
  function attempt(direction: Direction): Layout & { zoom: number } {
    const boxes = layOutPlan(planKey, tasks, collapsed, direction);
    const outermost = tasks.flatMap(
      ({ key, parent_key }) => (parent_key === planKey && boxes.get(key)) || [],
    );
    return { boxes, direction, zoom: zoomToFit(extentOf(outermost), view) };
  }
  const kept = attempt(preferred);
  if (kept.zoom >= EASY_ZOOM) return kept;
  const turned = attempt(preferred === "right" ? "down" : "right");
  return turned.zoom > kept.zoom * WORTH_TURNING ? turned : kept;
}

export function childrenByParent<Task extends Placeable>(tasks: readonly Task[]): Map<string, Task[]> {
  const children = new Map<string, Task[]>();
  for (const task of tasks) {
    const siblings = children.get(task.parent_key) ?? [];
    siblings.push(task);
    children.set(task.parent_key, siblings);
  }
  return children;
}

/** For each task, the keys from the top of the plan down to it. */
export function pathsOf(tasks: readonly Placeable[]): Map<string, string[]> {
  const children = childrenByParent(tasks);
  const keys = new Set(tasks.map((task) => task.key));
  const paths = new Map(tasks.filter((task) => !keys.has(task.parent_key)).map(({ key }) => [key, [key]]));
  for (const [key, path] of paths) {
    for (const child of children.get(key) ?? []) paths.set(child.key, [...path, child.key]);
  }
  return paths;
}

/** A dependency that crosses groups orders the two ancestors that are siblings. */
function siblingWaits(tasks: readonly Placeable[]): Map<string, Set<string>> {
  const paths = pathsOf(tasks);
  const waits = new Map<string, Set<string>>();
  for (const task of tasks) {
    const path = paths.get(task.key) ?? [];
    for (const dependency of task.depends_on) {
      const otherPath = paths.get(dependency) ?? [];
      const fork = path.findIndex((key, depth) => key !== otherPath[depth]);
      const [later, earlier] = [path[fork], otherPath[fork]];
      if (later && earlier) waits.set(later, (waits.get(later) ?? new Set<string>()).add(earlier));
    }
  }
  return waits;
}
