import fc from "fast-check";
import { expect, test } from "vitest";
import { CARD, extentOf, overlaps } from "./boxes";
import { layOutPlan } from "./lay-out-plan";

const task = (key, depends_on = [], parent_key = "plan") => ({ key, depends_on, parent_key });
const open = new Set<string>();

const plans = fc
  .array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 1, maxLength: 70, size: "max" })
  .map((lists) =>
    lists.map((list, index) =>
      task(`t${index}`, index ? [...new Set(list.map((n) => `t${n % index}`))] : []),
    ),
  );

function expectNoOverlap(boxes) {
  const all = [...boxes];
  expect(all.filter((a, index) => all.slice(0, index).some((b) => overlaps(a, b)))).toEqual([]);
}

test("every task lies to the right of what it waits for, on a spot of its own", () => {
  fc.assert(
    fc.property(plans, (tasks) => {
      const boxes = layOutPlan("plan", tasks, open);
      expectNoOverlap(boxes.values());
      for (const { key, depends_on } of tasks) {
        for (const earlier of depends_on)
          expect(boxes.get(key).x).toBeGreaterThan(boxes.get(earlier).x + CARD.width);
      }
    }),
    { seed: 3, numRuns: 30 },
  );
});

test("new tasks and dependencies move nothing", () => {
  fc.assert(
    fc.property(plans, (tasks) => {
      const before = layOutPlan("plan", tasks, open);
      const after = layOutPlan("plan", [...tasks, task("new", ["t0"])], open, before);
      for (const [key, box] of before) expect(after.get(key)).toEqual(box);
      expectNoOverlap(after.values());
    }),
    { seed: 4, numRuns: 20 },
  );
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
