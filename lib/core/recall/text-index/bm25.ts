const K1 = 1.2;
export const B = 0.75;

/** How much a term says, from how many of the passages hold it. Always above zero. */
export function rarity(passages: number, holding: number): number {
  return Math.log(1 + (Math.max(0, passages - holding) + 0.5) / (holding + 0.5));
}

/** The worth of `count` uses of a term, in a passage this many times the average length. */
export function saturation(count: number, relativeLength: number, b: number = B): number {
  return (count * (K1 + 1)) / (count + K1 * (1 - b + b * relativeLength));
}
