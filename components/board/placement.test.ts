import { expect, test } from "vitest";
import { priorityFor } from "./placement";

test.each([
  ["keeps a priority that already fits", 50, 80, 20, "across", 50],
  ["keeps it in an empty column", 50, undefined, undefined, "across", 50],
  ["takes the middle of a gap", 10, 80, 60, "up", 70],
  ["goes above the top card", 10, undefined, 60, "up", 65],
  ["goes below the bottom card", 90, 30, undefined, "down", 25],
  ["passes equal neighbours upwards", 50, 50, 50, "up", 51],
  ["passes equal neighbours downwards", 50, 50, 50, "down", 49],
  ["joins equal neighbours from another column", 90, 50, 50, "across", 50],
  ["stops at 100", 10, undefined, 99, "up", 100],
  ["stops at 1", 10, 2, undefined, "down", 1],
] as const)("a card %s", (_, current, above, below, direction, expected) => {
  expect(priorityFor(current, { above, below }, direction)).toBe(expected);
});
