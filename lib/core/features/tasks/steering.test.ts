import { expect, test } from "vitest";
import { freshPlan, task } from "@/lib/testing/plans";

test.each([
  ["its description", { description: "Ship it" }],
  ["its value", { value: { description: "Ship it" } }],
  ["a form that sends both", { description: "Ship it", value: { description: "Do a" } }],
])("a task reworded through %s is claimed with one wording", async (_how, fields) => {
  const { owner, bank, inPlan, get } = await freshPlan([task("a")]);
  const saved = await owner.updateMemory({ bank, id: (await get("a")).id, ...fields });
  expect(await get("a")).toMatchObject({ version: saved.version });
  const { task: claimed } = await owner.claimTask(inPlan);
  expect(claimed).toMatchObject({ description: "Ship it", value: { description: "Ship it" } });
});

test("rewording leaves a task's own input alone", async () => {
  const { owner, bank, get } = await freshPlan([task("a", [], { value: { description: "A blue coat" } })]);
  await owner.putMemory({ bank, key: "p/a", description: "List the product" });
  expect((await get("a")).value).toEqual({ description: "A blue coat" });
});

test.each(["removed", "deleted"])(
  "nothing waits for a new task under the key of one that was %s",
  async (how) => {
    const { owner, bank, inPlan, get, ready } = await freshPlan([
      task("a"),
      task("keep"),
      task("b", ["a", "keep"]),
    ]);
    if (how === "removed") await owner.removeTask({ bank, key: "p/a" });
    else await owner.deleteMemories({ bank, ids: [(await get("a")).id] });

    // With the old dependency back, this would be a cycle.
    await owner.addTasks({ ...inPlan, tasks: [task("a", ["b"])] });
    expect((await get("b")).metadata.depends_on).toEqual(["p/keep"]);
    expect(await ready()).toEqual(["keep"]);
  },
);

test("a plan names what no worker will be handed, why, and what waits for it", async () => {
  const { owner, bank, inPlan, set, ready } = await freshPlan([
    ...["broken", "locked", "shelved", "paused", "reopened", "free"].map((key) => task(key)),
    task("inside", [], { parent: "paused" }),
    task("done", [], { parent: "reopened" }),
    task("next", ["broken", "locked"]),
    task("last", ["next", "free"]),
    task("after", ["shelved", "reopened"]),
  ]);
  await set("broken", "failed", { result: "Port 5432 is in use" });
  await set("paused", "blocked", { summary: "Waiting for legal" });
  await set("done", "completed");
  await set("reopened", "pending");
  await owner.putMemory({ bank, key: "p/locked", is_locked: true });
  await owner.archiveMemories({ bank, keys: ["p/shelved"] });

  const { obstacles, tasks } = await owner.getTaskGraph(inPlan);
  expect(obstacles).toEqual([
    { key: "p/broken", cause: "failed", note: "Port 5432 is in use" },
    { key: "p/locked", cause: "locked", note: null },
    { key: "p/shelved", cause: "archived", note: null },
    { key: "p/paused", cause: "blocked", note: "Waiting for legal" },
    { key: "p/reopened", cause: "unclosed", note: null },
  ]);
  expect(
    Object.fromEntries(
      tasks.filter((each) => each.is_stuck).map((each) => [each.key, each.held_up_by.sort()]),
    ),
  ).toEqual({
    "p/inside": ["p/paused"],
    "p/next": ["p/broken", "p/locked"],
    "p/last": ["p/broken", "p/locked"],
    "p/after": ["p/reopened", "p/shelved"],
  });
  expect(await ready()).toEqual(["free"]);
});
