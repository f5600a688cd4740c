import { useReactFlow, type XYPosition } from "@xyflow/react";
import { type RefObject, useEffect, useLayoutEffect, useRef } from "react";
import { CARD, extentOf } from "../layout/boxes";
import type { TaskNode } from "./flow-elements";

/** A plan is shown whole if that takes no smaller zoom than this. */
const SMALLEST_READABLE_ZOOM = 0.6;
const COMFORTABLE_ZOOM = 0.85;
const MARGIN = 32;

/**
 * Moves the view for what the person does, and never for what agents do. The function returned shows the whole
 * plan if it can be read at that size, and otherwise where the work is.
 */
export function useCamera(canvas: RefObject<HTMLElement | null>, nodes: TaskNode[]): () => void {
  const flow = useReactFlow();
  useFollowSearch(nodes);
  useKeepOpenTaskInView(canvas, nodes);
  useHoldToggledGroup(nodes, showWork);

  function showWork(): void {
    const view = canvas.current?.getBoundingClientRect();
    if (!view) return;
    const plan = extentOf(
      nodes.map(({ position, width = 0, height = 0 }) => ({ ...position, width, height })),
    );
    const fitting = Math.min(
      (view.width - 2 * MARGIN) / plan.width,
      (view.height - 2 * MARGIN) / plan.height,
    );
    const zoom = fitting >= SMALLEST_READABLE_ZOOM ? Math.min(1.1, fitting) : COMFORTABLE_ZOOM;
    const work = frontierOf(nodes);
    flow.setViewport({
      zoom,
      x: offset(view.width, plan.width * zoom, work.x * zoom - view.width / 4),
      y: offset(view.height, plan.height * zoom, work.y * zoom - view.height / 3),
    });
  }
  return showWork;
}

function useFollowSearch(nodes: TaskNode[]): void {
  const flow = useReactFlow();
  const { x, y } = nodes.find((node) => node.data.isFound)?.position ?? {};
  useEffect(() => {
    if (x === undefined || y === undefined) return;
    flow.setCenter(x + CARD.width / 2, y + CARD.height / 2, {
      zoom: Math.max(flow.getZoom(), COMFORTABLE_ZOOM),
    });
  }, [flow, x, y]);
}

/** The editor narrows the canvas as it opens, and could cover the very task that was clicked. */
function useKeepOpenTaskInView(canvas: RefObject<HTMLElement | null>, nodes: TaskNode[]): void {
  const flow = useReactFlow();
  const left = nodes.find((node) => node.data.isOpen)?.position.x;
  useEffect(() => {
    if (left === undefined || !canvas.current) return;
    const observer = new ResizeObserver(([entry]) => {
      const { x, y, zoom } = flow.getViewport();
      const hidden =
        x + (left + CARD.width) * zoom + MARGIN - (entry?.contentRect.width ?? Number.POSITIVE_INFINITY);
      if (hidden > 0) flow.setViewport({ x: x - hidden, y, zoom });
    });
    observer.observe(canvas.current);
    return () => observer.disconnect();
  }, [canvas, flow, left]);
}

/** Collapsing lays the plan out again. One toggled group stays under the pointer; after many, the view starts over. */
function useHoldToggledGroup(nodes: TaskNode[], startOver: () => void): void {
  const flow = useReactFlow();
  const shown = useRef(nodes);
  useLayoutEffect(() => {
    const before = new Map(shown.current.map((node) => [node.id, node]));
    shown.current = nodes;
    const [toggled, ...others] = nodes.filter(
      ({ id, data }) => before.get(id)?.data.isCollapsed === !data.isCollapsed,
    );
    const from = toggled && before.get(toggled.id)?.position;
    if (!toggled || !from) return;
    if (others.length > 0) return startOver();
    const { x, y, zoom } = flow.getViewport();
    flow.setViewport({
      x: x + (from.x - toggled.position.x) * zoom,
      y: y + (from.y - toggled.position.y) * zoom,
      zoom,
    });
  });
}

function frontierOf(nodes: TaskNode[]): XYPosition {
  const active = nodes.filter(({ data }) => {
    const { task, subtasks } = data;
    if (subtasks) return subtasks.running + subtasks.ready + subtasks.failed > 0;
    return task.is_ready || task.status === "running" || task.status === "failed";
  });
  return active.map((node) => node.position).sort((a, b) => a.x - b.x)[0] ?? { x: 0, y: 0 };
}

/** Centres what fits. Otherwise scrolls to `wanted`, but never past an edge. */
function offset(view: number, content: number, wanted: number): number {
  if (content + MARGIN <= view) return (view - content) / 2;
  return Math.min(MARGIN, Math.max(view - content - MARGIN, -wanted));
}
