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

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
