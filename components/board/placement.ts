const STEP = 5;
const [LOWEST, HIGHEST] = [1, 100];

/** A column is ordered by priority, and equal priorities by id, which puts the newer memory first. */
export interface Card {
  id: string;
  priority: number;
}

export function byPlace(one: Card, other: Card): number {
  return other.priority - one.priority || (one.id < other.id ? 1 : -1);
}

function lowestAbove(card: Card, below: Card | undefined): number {
  return below ? below.priority + Number(card.id < below.id) : LOWEST;
}

function highestBelow(card: Card, above: Card | undefined): number {
  return above ? above.priority - Number(card.id > above.id) : HIGHEST;
}

/** A priority with room on both sides, so that later moves need change no other card. */
function roomyPriority({ priority }: Card, above: Card | undefined, below: Card | undefined): number {
  const [ceiling, floor] = [above?.priority ?? HIGHEST + 1, below?.priority ?? LOWEST - 1];
  if (priority < ceiling && priority > floor) return priority;
  if (!above) return floor + STEP;
  if (!below) return ceiling - STEP;
  return ceiling - floor >= 2 ? Math.floor((ceiling + floor) / 2) : priority;
}

/** Gives each card in turn the priority that keeps it past the one before, until one is there already. */
function push(moved: Card, ahead: Card[], priorityPast: (card: Card, last: Card) => number): Card[] | null {
  const changed = [moved];
  for (const card of ahead) {
    const priority = priorityPast(card, changed.at(-1) as Card);
    if (priority === card.priority) break;
    changed.push({ id: card.id, priority });
  }
  return changed.every(({ priority }) => priority >= LOWEST && priority <= HIGHEST) ? changed : null;
}

/**
 * The priorities that put `moved` exactly in a gap of `others`, the moved card's first. Where its neighbours leave no
 * room, as few others as possible make some. Null if that takes more than is known of the column, or cannot be done.
 */
export function place(moved: Card, others: Card[], gap: number, isWholeColumn: boolean): Card[] | null {
  const [above, below] = [others[gap - 1], others[gap]];
  if (!below && !isWholeColumn) return null;
  const [lowest, highest] = [lowestAbove(moved, below), highestBelow(moved, above)];
  const at = (priority: number): Card => ({ id: moved.id, priority });
  if (lowest <= highest) return [at(Math.min(Math.max(roomyPriority(moved, above, below), lowest), highest))];

  const raising = push(at(lowest), others.slice(0, gap).reverse(), (card, last) =>
    Math.max(card.priority, lowestAbove(card, last)),
  );
  const lowering = push(at(highest), others.slice(gap), (card, last) =>
    Math.min(card.priority, highestBelow(card, last)),
  );
  const isKnown = lowering && (isWholeColumn || lowering.length <= others.length - gap);
  return isKnown && lowering.length < (raising?.length ?? Number.POSITIVE_INFINITY) ? lowering : raising;
}
