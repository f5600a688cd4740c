import fc from "fast-check";
import { expect, test } from "vitest";
import { byPlace, place } from "./placement";

/** Cards from the top down, the newest first. */
const column = (priorities) => priorities.map((priority, at) => ({ id: String(9_000 - at), priority }));

test.each([
  ["keeps a priority that already fits", 50, [80, 20], 1, 50],
  ["keeps it in an empty column", 50, [], 0, 50],
  ["takes the middle of a gap", 10, [80, 60], 1, 70],
  ["goes above the top card", 10, [60], 0, 65],
  ["goes below the bottom card", 90, [30], 1, 25],
  ["stops at 100", 10, [99], 0, 100],
  ["stops at 1", 10, [2], 1, 1],
])("a card %s", (_, priority, others, gap, expected) => {
  expect(place({ id: "1", priority }, column(others), gap, true)).toEqual([{ id: "1", priority: expected }]);
});

test("among equal priorities, a card moves one place and only the card that it passes changes", () => {
  const [top, ...others] = column(Array(50).fill(50));
  expect(place(top, others, 1, false)).toEqual([top, { id: others[0].id, priority: 51 }]);
});

test("it asks for the rest of the column when it cannot tell", () => {
  const [top, ...others] = column(Array(50).fill(100));
  expect(place(top, others, 1, false)).toBeNull();
  expect(place(top, others, 49, false)).toBeNull();
  expect(place(top, others, 1, true)).toHaveLength(49);
});

test("a card lands where it was put, and the others keep their order, loaded or not", () => {
  const priorities = fc.array(fc.constantFrom(1, 2, 49, 50, 50, 51, 99, 100), {
    minLength: 1,
    maxLength: 14,
  });
  fc.assert(
    fc.property(priorities, fc.nat(), fc.nat(), fc.nat(), (given, which, where, known) => {
      const cards = column(given).sort(byPlace);
      const moved = cards[which % cards.length];
      const others = cards.filter((card) => card !== moved);
      const gap = where % cards.length;
      const changed =
        place(moved, others.slice(0, gap + (known % 4)), gap, false) ?? place(moved, others, gap, true);
      const after = cards.map((card) => changed.find(({ id }) => id === card.id) ?? card).sort(byPlace);
      expect(after.map(({ id }) => id)).toEqual(others.toSpliced(gap, 0, moved).map(({ id }) => id));
      expect(after.every(({ priority }) => priority >= 1 && priority <= 100)).toBe(true);
    }),
    { seed: 1, numRuns: 1_000 },
  );
});
