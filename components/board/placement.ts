const STEP = 5;

function clamp(priority: number): number {
  return Math.min(Math.max(priority, 1), 100);
}

interface Gap {
  /** The priorities of the cards on either side of the drop. Undefined at an end of the column. */
  above: number | undefined;
  below: number | undefined;
}

/**
 * The priority that puts a card in a gap, changing no other card's.
 * Where the neighbours leave no room, it goes just past the one that it is passing.
 */
export function priorityFor(
  current: number,
  { above, below }: Gap,
  direction: "up" | "down" | "across",
): number {
  const [ceiling, floor] = [above ?? 101, below ?? 0];
  if (current < ceiling && current > floor) return current;
  if (above === undefined) return clamp(floor + STEP);
  if (below === undefined) return clamp(ceiling - STEP);
  if (above - below >= 2) return Math.floor((above + below) / 2);
  if (direction === "across") return Math.min(Math.max(current, below), above);
  return clamp(direction === "up" ? below + 1 : above - 1);
}
