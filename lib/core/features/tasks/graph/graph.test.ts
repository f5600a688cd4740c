import fc from "fast-check";
import { expect, test } from "vitest";
import { findCycle } from "./find-cycle";
import { blockedBy, longestRemainingChain } from "./remaining-work";

const task = (key, depends_on = [], more = {}) => ({
  key,
  depends_on,
  parent_key: null,
  status: "pending",
  ...more,
});

test("a cycle names its own tasks and no bystander", () => {
  const tasks = [
    task("after", ["a"]),
    task("a", ["b"]),
    task("b", ["c", "free"]),
    task("c", ["a"]),
    task("free"),
  ];
  expect(findCycle(tasks)).toEqual(["a", "b", "c"]);
  expect(findCycle([task("a", ["a"])])).toEqual(["a"]);
});

test("waiting through a parent is a cycle too", () => {
  const child = { parent_key: "group" };
  expect(findCycle([task("group"), task("child", ["group"], child)])?.sort()).toEqual(["child", "group"]);
  expect(findCycle([task("group", ["child"]), task("child", [], child)])).not.toBeNull();
  expect(findCycle([task("group", ["x"]), task("child", [], child), task("x", ["child"])])).not.toBeNull();
  expect(
    findCycle([task("group"), task("a", [], child), task("x", ["a"]), task("b", ["x"], child)]),
  ).toBeNull();
});

test("whatever is reported is a real ring, and a graph with none can be finished", () => {
  const graphs = fc.array(fc.uniqueArray(fc.nat(7), { maxLength: 2 }), { minLength: 8, maxLength: 8 });
  fc.assert(
    fc.property(graphs, (lists) => {
      const tasks = lists.map((list, index) =>
        task(String(index), list.filter((n) => n < index || n > 5).map(String)),
      );
      const done = new Set();
      for (const _round of tasks) {
        for (const { key, depends_on } of tasks)
          if (depends_on.every((other) => done.has(other))) done.add(key);
      }
      const ring = findCycle(tasks);
      expect(ring === null).toBe(done.size === tasks.length);
      for (const [index, key] of (ring ?? []).entries()) {
        expect(tasks[key].depends_on).toContain(ring[(index + 1) % ring.length]);
      }
    }),
    { seed: 7, numRuns: 300 },
  );
});

test("a long chain does not exhaust the stack", () => {
  const chain = Array.from({ length: 20_000 }, (_, index) => task(`t${index}`, [`t${index - 1}`]));
  expect(findCycle(chain)).toBeNull();
  expect(longestRemainingChain(chain)).toHaveLength(20_000);
});

test("a failure blocks what waits for it or for its parent, but nothing behind a completed task", () => {
  const tasks = [
    task("build"),
    task("compile", [], { parent_key: "build", status: "failed" }),
    task("lint", [], { parent_key: "build" }),
    task("ship", ["build"]),
    task("upload", [], { parent_key: "ship" }),
    task("forced", ["compile"], { status: "completed" }),
    task("after-forced", ["forced"]),
  ];
  expect(blockedBy(tasks, new Set(["compile"]))).toEqual(["ship", "upload"]);
});

test("the longest chain runs through groups and skips finished work", () => {
  const tasks = [
    task("design", [], { status: "completed" }),
    task("build", ["design"]),
    task("api", [], { parent_key: "build" }),
    task("ui", ["api"], { parent_key: "build" }),
    task("docs", ["design"]),
    task("ship", ["build", "docs"]),
  ];
  expect(longestRemainingChain(tasks)).toEqual(["api", "ui", "ship"]);
});
