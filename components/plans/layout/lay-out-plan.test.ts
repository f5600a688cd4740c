import fc from "fast-check";
import { expect, test } from "vitest";
import { CARD, extentOf } from "./boxes";
import { layOutPlan, layOutToFit } from "./lay-out-plan";

const task = (key, depends_on = [], parent_key = "plan") => ({ key, depends_on, parent_key });
const open = new Set<string>();

const plans = fc
  .array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 1, maxLength: 70, size: "max" })
  .map((lists) =>
    lists.map((list, index) =>
      task(`t${index}`, index ? [...new Set(list.map((n) => `t${n % index}`))] : []),
    ),
  );

const overlaps = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

function expectNoOverlap(boxes) {
  const all = [...boxes];
  expect(all.filter((a, index) => all.slice(0, index).some((b) => overlaps(a, b)))).toEqual([]);
}

test.each([
  ["right", "x", CARD.width],
  ["down", "y", CARD.height],
])("going %s, every task lies after what it waits for, on a spot of its own", (direction, axis, length) => {
  fc.assert(
    fc.property(plans, (tasks) => {
      const boxes = layOutPlan("plan", tasks, open, direction);
      expectNoOverlap(boxes.values());
      for (const { key, depends_on } of tasks) {
        expect(boxes.get(key)).toMatchObject(CARD);
        for (const earlier of depends_on)
          expect(boxes.get(key)[axis]).toBeGreaterThan(boxes.get(earlier)[axis] + length);
      }
    }),
    { seed: 3, numRuns: 25 },
  );
});

test("a chain runs down a phone, and keeps its direction where both fit", () => {
  const chain = [task("a"), task("b", ["a"]), task("c", ["b"])];
  const directionIn = (width, preferred) =>
    layOutToFit("plan", chain, open, { width, height: 600 }, preferred).direction;
  expect([directionIn(375, "right"), directionIn(1200, "right"), directionIn(1200, "down")]).toEqual([
    "down",
    "right",
    "down",
  ]);
});

test("500 parallel tasks form a block, not one endless column", () => {
  const tasks = Array.from({ length: 500 }, (_, index) => task(`t${index}`));
  const { width, height } = extentOf(layOutPlan("plan", tasks, open).values());
  expect(height).toBeLessThan(width);
});

test("a group frames its subtasks, and is one card when collapsed", () => {
  const tasks = [
    task("constructor"),
    task("a", [], "constructor"),
    task("b", ["a"], "constructor"),
    task("z", ["b"]),
  ];
  const boxes = layOutPlan("plan", tasks, open);
  expect(boxes.get("constructor").width).toBeGreaterThan(2 * CARD.width);
  expect(boxes.get("z").x).toBeGreaterThan(boxes.get("constructor").width);

  const folded = layOutPlan("plan", tasks, new Set(["constructor"]));
  expect([...folded.keys()]).toEqual(["constructor", "z"]);
  expect(folded.get("constructor")).toMatchObject(CARD);
});
