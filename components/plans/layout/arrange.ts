import { Graph, layout } from "@dagrejs/dagre";
import { type Boxes, CARD, COLUMN_GAP, type Direction, type Item, ROW_GAP } from "./boxes";

/** Dagre reserves a lane for every edge. Beyond these sizes that is slow, and mostly empty space. */
const DAGRE_MAX_ITEMS = 24;
const DAGRE_MAX_EDGES = 60;

/** Places siblings, each after what it waits for. Downwards is the same as rightwards, with the axes swapped. */
export function arrange(items: Item[], direction: Direction): Boxes {
  if (direction === "right") return rightwards(items);
  const turned = rightwards(items.map((item) => ({ ...item, width: item.height, height: item.width })));
  return new Map(
    [...turned].map(([key, { x, y, width, height }]) => [key, { x: y, y: x, width: height, height: width }]),
  );
}

function rightwards(items: Item[]): Boxes {
  const edges = items.reduce((sum, item) => sum + item.after.length, 0);
  const isSmall = items.length <= DAGRE_MAX_ITEMS && edges <= DAGRE_MAX_EDGES;
  return isSmall && edges > 0 ? withDagre(items) : inColumns(items);
}

function withDagre(items: Item[]): Boxes {
  // Dagre keeps nodes in plain objects, where a key such as "constructor" is not safe.
  const ids = new Map(items.map((item, index) => [item.key, `n${index}`]));
  const idOf = (key: string): string => ids.get(key) ?? "";
  const graph = new Graph().setGraph({
    rankdir: "LR",
    ranksep: COLUMN_GAP,
    nodesep: ROW_GAP + 8,
    edgesep: 8,
  });
  for (const { key, width, height } of items) graph.setNode(idOf(key), { width, height });
  for (const { key, after } of items)
    for (const earlier of after) graph.setEdge(idOf(earlier), idOf(key), {});
  layout(graph);

  return new Map(
    items.map(({ key, width, height }) => {
      const { x, y } = graph.node(idOf(key));
      return [key, { x: x - width / 2, y: y - height / 2, width, height }];
    }),
  );
}

/** One dense column per stage, ordered to keep edges level. A stage too tall to survey is folded. */
function inColumns(items: Item[]): Boxes {
  const maxHeight = Math.max(4, Math.ceil(Math.sqrt(items.length) * 1.5)) * (CARD.height + ROW_GAP);
  const boxes: Boxes = new Map();
  const levelOf = (item: Item): number =>
    item.after.reduce((sum, key) => sum + (boxes.get(key)?.y ?? 0), 0) / Math.max(1, item.after.length);

  let x = 0;
  for (const stage of stagesOf(items)) {
    const ordered = stage.toSorted((a, b) => levelOf(a) - levelOf(b));
    for (const column of fold(ordered, maxHeight)) {
      let y = -heightOf(column) / 2;
      for (const { key, width, height } of column) {
        boxes.set(key, { x, y, width, height });
        y += height + ROW_GAP;
      }
      x += Math.max(...column.map((item) => item.width)) + ROW_GAP;
    }
    x += COLUMN_GAP - ROW_GAP;
  }
  const top = Math.min(...[...boxes.values()].map((box) => box.y));
  for (const box of boxes.values()) box.y -= top;
  return boxes;
}

function stagesOf(items: Item[]): Item[][] {
  const stages: Item[][] = [];
  const placed = new Set<string>();
  let left = items;
  while (left.length > 0) {
    const free = left.filter((item) => item.after.every((key) => placed.has(key)));
    // Two groups may each hold a task that waits for one in the other.
    const stage = free.length > 0 ? free : left.slice(0, 1);
    for (const item of stage) placed.add(item.key);
    stages.push(stage);
    left = left.filter((item) => !placed.has(item.key));
  }
  return stages;
}

function fold(stage: Item[], maxHeight: number): Item[][] {
  const perColumn = Math.ceil(stage.length / Math.ceil(heightOf(stage) / maxHeight));
  return Array.from({ length: Math.ceil(stage.length / perColumn) }, (_, column) =>
    stage.slice(column * perColumn, (column + 1) * perColumn),
  );
}

function heightOf(column: Item[]): number {
  return column.reduce((sum, item) => sum + item.height + ROW_GAP, 0);
}
