import type { Viewport, XYPosition } from "@xyflow/react";
import { extentOf, type Size, VIEW_MARGIN, zoomToFit } from "../layout/boxes";
import type { TaskNode } from "./flow-elements";

export const COMFORTABLE_ZOOM = 0.85;
export const SMALLEST_ZOOM = 0.03;
const LARGEST_FITTED_ZOOM = 1.1;

function sizeOf(nodes: TaskNode[]): Size {
  return extentOf(nodes.map(({ position, width = 0, height = 0 }) => ({ ...position, width, height })));
}

export function wholePlan(nodes: TaskNode[], view: Size): Viewport {
  const plan = sizeOf(nodes);
  const zoom = Math.max(SMALLEST_ZOOM, Math.min(LARGEST_FITTED_ZOOM, zoomToFit(plan, view)));
  return { zoom, x: (view.width - plan.width * zoom) / 2, y: (view.height - plan.height * zoom) / 2 };
}

/** The first tasks that are running, ready or failed, at a size that can be read. */
export function currentWork(nodes: TaskNode[], view: Size): Viewport {
  const plan = sizeOf(nodes);
  const work = frontierOf(nodes);
  const zoom = COMFORTABLE_ZOOM;
  return {
    zoom,
    x: offset(view.width, plan.width * zoom, work.x * zoom - view.width / 4),
    y: offset(view.height, plan.height * zoom, work.y * zoom - view.height / 3),
  };
}

/** After a new layout, keeps one task where it was on screen: a group that folded, or else the most central. */
export function heldStill(
  before: TaskNode[],
  after: TaskNode[],
  { x, y, zoom }: Viewport,
  view: Size,
): Viewport {
  const earlier = new Map(before.map((node) => [node.id, node]));
  const offCentre = ({ position }: TaskNode): number =>
    Math.hypot(x + position.x * zoom - view.width / 2, y + position.y * zoom - view.height / 2);
  const moves = after
    .flatMap((to) => {
      const from = earlier.get(to.id);
      return from ? [{ from, to }] : [];
    })
    .sort((a, b) => offCentre(a.from) - offCentre(b.from));
  const held = moves.find(({ from, to }) => from.data.isCollapsed !== to.data.isCollapsed) ?? moves[0];
  if (!held) return wholePlan(after, view);
  const { from, to } = held;
  return {
    zoom,
    x: x + (from.position.x - to.position.x) * zoom,
    y: y + (from.position.y - to.position.y) * zoom,
  };
}

function frontierOf(nodes: TaskNode[]): XYPosition {
  const active = nodes.filter(({ data }) => {
    const { task, subtasks } = data;
    if (subtasks) return subtasks.running + subtasks.ready + subtasks.failed > 0;
    return task.is_ready || task.status === "running" || task.status === "failed";
  });
  const axis = nodes[0]?.data.direction === "down" ? "y" : "x";
  return active.map((node) => node.position).sort((a, b) => a[axis] - b[axis])[0] ?? { x: 0, y: 0 };
}

/** Centres what fits. Otherwise scrolls to `wanted`, but never past an edge. */
function offset(view: number, content: number, wanted: number): number {
  if (content + VIEW_MARGIN <= view) return (view - content) / 2;
  return Math.min(VIEW_MARGIN, Math.max(view - content - VIEW_MARGIN, -wanted));
}
