import type { Viewport } from "@xyflow/react";
import { useCallback, useLayoutEffect, useRef, useState } from "react";
import { CARD, type Size, VIEW_MARGIN } from "../layout/boxes";
import type { TaskNode } from "./flow-elements";
import { COMFORTABLE_ZOOM, currentWork, heldStill, wholePlan } from "./viewports";

interface Camera {
  viewport: Viewport;
  /** The whole plan is in view, and stays so through edits and resizing until the person moves the view. */
  isFitted: boolean;
  moveTo: (viewport: Viewport) => void;
  fit: () => void;
  showWork: () => void;
}

interface Seen {
  nodes: TaskNode[];
  width: number;
  foundId?: string;
}

export function useCamera(nodes: TaskNode[], view: Size, startsAtWork: boolean): Camera {
  const [chosen, choose] = useState<Viewport | null>(() => (startsAtWork ? currentWork(nodes, view) : null));
  const [seen, see] = useState<Seen>({ nodes, width: view.width });
  const found = nodes.find((node) => node.data.isFound);
  const open = nodes.find((node) => node.data.isOpen);

  if (seen.nodes !== nodes || seen.width !== view.width) {
    see({ nodes, width: view.width, foundId: found?.id });
    if (found && found.id !== seen.foundId) choose(centredOn(found, view));
    else if (!found && seen.foundId && !startsAtWork) choose(null);
    else if (chosen && open && view.width < seen.width) choose(revealing(open, chosen, view));
    else if (chosen && seen.nodes !== nodes) choose(heldStill(seen.nodes, nodes, chosen, view));
  }

  const viewport = chosen ?? wholePlan(nodes, view);
  const shown = useRef(viewport);
  useLayoutEffect(() => {
    shown.current = viewport;
  });
  // React Flow also reports the viewports that it is given, and those are no move of the person's.
  const moveTo = useCallback((next: Viewport) => {
    const { x, y, zoom } = shown.current;
    if (next.x !== x || next.y !== y || next.zoom !== zoom) choose(next);
  }, []);

  return {
    viewport,
    isFitted: chosen === null,
    moveTo,
    fit: () => choose(null),
    showWork: () => choose(currentWork(nodes, view)),
  };
}

function centredOn({ position }: TaskNode, view: Size): Viewport {
  const zoom = COMFORTABLE_ZOOM;
  return {
    zoom,
    x: view.width / 2 - (position.x + CARD.width / 2) * zoom,
    y: view.height / 2 - (position.y + CARD.height / 2) * zoom,
  };
}

/** The editor narrows the canvas as it opens, and could cover the very task that was clicked. */
function revealing({ position }: TaskNode, { x, y, zoom }: Viewport, view: Size): Viewport {
  const hidden = x + (position.x + CARD.width) * zoom + VIEW_MARGIN - view.width;
  return { x: x - Math.max(0, hidden), y, zoom };
}
