import { type Box, type Boxes, COLUMN_GAP, type Item, overlaps, ROW_GAP } from "./boxes";

/**
 * Leaves known siblings where they are and finds a free spot for each new one. A known one moves only
 * when a group grows over it.
 */
export function keepPlaces(items: Item[], known: Boxes): Boxes {
  const boxes: Boxes = new Map();
  const settle = ({ key, width, height }: Item, x: number, y: number): void => {
    boxes.set(key, firstFreeBelow({ x, y, width, height }, [...boxes.values()]));
  };

  const placed = items.flatMap((item) => {
    const box = known.get(item.key);
    return box ? [{ item, box }] : [];
  });
  placed.sort((a, b) => a.box.y - b.box.y || a.box.x - b.box.x);
  for (const { item, box } of placed) settle(item, box.x, box.y);

  for (const item of items.filter(({ key }) => !known.has(key))) {
    const earlier = item.after.flatMap((key) => boxes.get(key) ?? []);
    const x = Math.max(0, ...earlier.map((box) => box.x + box.width + COLUMN_GAP));
    settle(item, x, earlier[0]?.y ?? 0);
  }
  return boxes;
}

function firstFreeBelow(wanted: Box, taken: Box[]): Box {
  const box = { ...wanted };
  for (const other of taken.toSorted((a, b) => a.y - b.y)) {
    if (overlaps(box, other)) box.y = other.y + other.height + ROW_GAP;
  }
  return box;
}
