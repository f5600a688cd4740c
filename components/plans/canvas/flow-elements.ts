import { type Edge, MarkerType, type Node, type NodeHandle, Position, type XYPosition } from "@xyflow/react";
import type { Task, TaskGraph } from "@/lib/contract/schemas/task";
import type { Boxes, Direction, Size } from "../layout/boxes";
import { GROUP_INSET, pathsOf } from "../layout/lay-out-plan";
import { type SubtaskCounts, subtaskCounts } from "../subtask-counts";
import { matchesSearch, nameOf } from "../task-look";

export type TaskNode = Node<
  {
    task: Task;
    subtasks?: SubtaskCounts;
    isCollapsed: boolean;
    isOnChain: boolean;
    isOpen: boolean;
    isFound: boolean;
    direction: Direction;
  },
  "task"
>;

/** `dependency` is absent when the edge stands for dependencies inside a collapsed group. */
export type DependencyEdge = Edge<{ dependency?: { key: string; depends_on: string } }, "dependency">;

export interface Scene {
  graph: TaskGraph;
  boxes: Boxes;
  direction: Direction;
  collapsed: ReadonlySet<string>;
  search: string;
  openId: string | null;
}

export function nodesOf({ graph, boxes, direction, collapsed, search, openId }: Scene): TaskNode[] {
  const paths = pathsOf(graph.tasks);
  const counts = subtaskCounts(graph.tasks);
  const shownAs = (key: string): string | undefined => paths.get(key)?.findLast((each) => boxes.has(each));
  const chain = new Set(graph.longest_chain.length > 1 ? graph.longest_chain.map(shownAs) : []);
  const found = new Set(
    graph.tasks.filter((task) => search && matchesSearch(task, search)).map(({ key }) => shownAs(key)),
  );

  return graph.tasks.flatMap((task): TaskNode[] => {
    const box = boxes.get(task.key);
    const path = paths.get(task.key);
    if (!box || !path) return [];
    const size = { width: box.width, height: box.height };
    const isFrame = counts.has(task.key) && !collapsed.has(task.key);
    const data = {
      task,
      subtasks: counts.get(task.key),
      isCollapsed: collapsed.has(task.key),
      isOnChain: chain.has(task.key),
      isOpen: task.id === openId,
      isFound: found.has(task.key),
      direction,
    };
    // Frames lie below the edges and cards above them. Known sizes spare React Flow from measuring.
    const zIndex = isFrame ? path.length - 100 : 1;
    return [
      {
        id: task.id,
        type: "task",
        position: positionOf(path, boxes),
        ...size,
        measured: size,
        handles: handlesOf(size, direction),
        zIndex,
        data,
      },
    ];
  });
}

export function edgesOf({ graph, boxes }: Scene, focusId: string | null): DependencyEdge[] {
  const paths = pathsOf(graph.tasks);
  const tasks = new Map(graph.tasks.map((task) => [task.key, task]));
  const shownAs = (key: string): Task | undefined =>
    tasks.get(paths.get(key)?.findLast((each) => boxes.has(each)) ?? "");
  const stepOf = (key: string): number[] =>
    graph.longest_chain.flatMap((link, step) => (paths.get(link)?.includes(key) ? step : []));
  const onChain = new Set(graph.longest_chain.flatMap((key) => paths.get(key) ?? []));
  const edges = new Map<string, DependencyEdge>();

  for (const { key, depends_on: dependencies } of graph.tasks) {
    for (const depends_on of dependencies) {
      const [from, to] = [shownAs(depends_on), shownAs(key)];
      if (!from || !to || from === to) continue;
      const id = `${from.id}-${to.id}`;
      if (edges.get(id)?.className === "on-chain") continue;

      const isOnChain =
        onChain.has(key) && onChain.has(depends_on) && stepOf(key)[0] === Math.max(...stepOf(depends_on)) + 1;
      const isFocused = focusId === from.id || focusId === to.id;
      edges.set(id, {
        id,
        type: "dependency",
        source: from.id,
        target: to.id,
        className: isOnChain ? "on-chain" : isFocused ? "in-focus" : undefined,
        markerEnd: { type: MarkerType.ArrowClosed, width: 14, height: 14, markerUnits: "userSpaceOnUse" },
        ariaLabel: `${nameOf(to)} waits for ${nameOf(from)}`,
        data: { dependency: from.key === depends_on && to.key === key ? { key, depends_on } : undefined },
      });
    }
  }
  return [...edges.values()];
}

function positionOf(path: string[], boxes: Boxes): XYPosition {
  const sum = (axis: "x" | "y"): number =>
    path.reduce((total, key) => total + (boxes.get(key)?.[axis] ?? 0), GROUP_INSET[axis] * (path.length - 1));
  return { x: sum("x"), y: sum("y") };
}

/** The side of a card at which its dependencies arrive, and the side from which its dependents leave. */
export const SIDES: Record<Direction, { target: Position; source: Position }> = {
  right: { target: Position.Left, source: Position.Right },
  down: { target: Position.Top, source: Position.Bottom },
};

function handlesOf({ width, height }: Size, direction: Direction): NodeHandle[] {
  const at = (share: number): XYPosition & Size => ({
    x: width * (direction === "right" ? share : 0.5) - 1,
    y: height * (direction === "down" ? share : 0.5) - 1,
    width: 2,
    height: 2,
  });
  return [
    { type: "target", position: SIDES[direction].target, ...at(0) },
    { type: "source", position: SIDES[direction].source, ...at(1) },
  ];
}
