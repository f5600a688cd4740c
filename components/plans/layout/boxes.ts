export interface Size {
  width: number;
  height: number;
}

export interface Box extends Size {
  x: number;
  y: number;
}

/** A task, or a whole group, to place among its siblings. `after` names the siblings that it waits for. */
export interface Item extends Size {
  key: string;
  after: string[];
}

export type Boxes = Map<string, Box>;

/** Which way work flows. */
export type Direction = "right" | "down";

export const CARD: Size = { width: 208, height: 64 };
export const COLUMN_GAP = 56;
export const ROW_GAP = 16;

export function extentOf(boxes: Iterable<Box>): Size {
  const all = [...boxes];
  return {
    width: Math.max(0, ...all.map((box) => box.x + box.width)),
    height: Math.max(0, ...all.map((box) => box.y + box.height)),
  };
}

export const VIEW_MARGIN = 32;

/** The zoom at which a plan of this size just fits the view. */
export function zoomToFit(plan: Size, view: Size): number {
  return Math.min((view.width - VIEW_MARGIN) / plan.width, (view.height - 2 * VIEW_MARGIN) / plan.height);
}
