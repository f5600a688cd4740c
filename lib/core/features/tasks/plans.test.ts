import { describe, expect, test } from "vitest";
import { freshBank } from "@/lib/testing";
import { freshPlan, task } from "@/lib/testing/plans";

describe("creating a plan", () => {
  test("stores the plan and its tasks as memories", async () => {
    const { created, get } = await freshPlan([
      task("a", [], { value: "input", tags: ["t"] }),
      task("b", ["a"]),
    ]);
    const fresh = { memory_type: "hierarchical", tier: "working", status: "pending", is_archived: false };
    expect(created.plan).toMatchObject({ ...fresh, key: "p", priority: 80, summary: "The plan" });
    expect(created.plan.value).toEqual({
      task_count: 2,
      task_keys: ["p/a", "p/b"],
      created_at: expect.any(String),
    });
    expect(created.plan.metadata).toEqual({ type: "task_graph", total_tasks: 2, completed_tasks: 0 });
    expect(created.tasks_created).toBe(2);
    expect(created.tasks[1]).toEqual({
      key: "p/b",
      description: "Do b",
      status: "pending",
      metadata: { depends_on: ["p/a"] },
    });
    expect(await get("a")).toMatchObject({
      ...fresh,
      parent_key: "p",
      priority: 50,
      value: "input",
      tags: ["t"],
    });
    expect((await get("b")).value).toEqual({ description: "Do b" });
  });

  test.each([
    ["a cycle", [task("ok"), task("a", ["b"]), task("b", ["a"])], /cycle: "p\/a" -> "p\/b" -> "p\/a"/],
    ["a task that waits for itself", [task("a", ["a"])], /cycle: "p\/a"/],
    ["a subtask that waits for its parent", [task("a"), task("b", ["a"], { parent: "a" })], /cycle/],
    ["parents in a ring", [task("a", [], { parent: "b" }), task("b", [], { parent: "a" })], /cycle/],
    ["an unknown dependency", [task("a", ["ghost"])], /"ghost".*"a"/],
    ["a repeated key", [task("a"), task("twice"), task("twice")], /duplicate key: "twice"/],
    ["no tasks", [], /tasks must hold/],
    ["a key too long", [task("k".repeat(511))], /tasks\[0\].*key is longer/],
    ["too many tasks", Array.from({ length: 1001 }, (_, index) => task(`t${index}`)), /limit is 1000/],
  ])("%s is refused by name, and nothing is written", async (_kind, tasks, message) => {
    const { owner, bank } = await freshBank();
    await expect(owner.createTaskGraph({ bank, plan_key: "p", plan_summary: "s", tasks })).rejects.toThrow(
      message,
    );
    expect((await owner.countMemories({ bank, scope: "all" })).total).toBe(0);
  });

  test("again under the same key starts over, and retires the tasks left out", async () => {
    const { owner, inPlan, plan, get, set, ready } = await freshPlan([task("a"), task("old", ["a"])]);
    await set("a", "completed", { result: 1, summary: "done" });
    await owner.archiveMemories({ bank: inPlan.bank, keys: ["p/a", "p"] });
    const again = { ...inPlan, plan_summary: "Again", tasks: [task("b"), task("a", ["b"])] };
    await expect(owner.createTaskGraph({ ...again, replace: false })).rejects.toMatchObject({
      code: "conflict",
    });
    await owner.createTaskGraph(again);

    expect(await get("a")).toMatchObject({
      status: "pending",
      summary: null,
      is_archived: false,
      tier: "working",
    });
    expect(await get("old")).toMatchObject({ status: null, parent_key: null, is_archived: true });
    expect(await ready()).toEqual(["b"]);
    await set("b", "completed");
    await set("a", "completed");
    expect(await plan()).toMatchObject({
      status: "completed",
      metadata: { total_tasks: 2, completed_tasks: 2 },
    });
  });

  test("under a task's key nests it, and that task keeps its dependencies", async () => {
    const { owner, bank, plan, set, ready } = await freshPlan([task("first"), task("big", ["first"])]);
    await owner.createTaskGraph({ bank, plan_key: "p/big", plan_summary: "Parts", tasks: [task("x")] });
    expect(await ready()).toEqual(["first"]);
    await set("first", "completed");
    expect(await ready()).toEqual(["big/x"]);
    await set("big/x", "completed");
    expect((await plan()).status).toBe("completed");
  });
});

describe("changing a plan", () => {
  test("added tasks pass the same checks, and reopen it", async () => {
    const { owner, inPlan, plan, set, ready } = await freshPlan([task("a")]);
    await set("a", "completed");
    const add = (...tasks) => owner.addTasks({ ...inPlan, tasks });
    await expect(add(task("a"))).rejects.toThrow(/duplicate key: "a"/);
    await expect(add(task("b", ["ghost"]))).rejects.toThrow(/"ghost"/);
    await expect(add(task("b", ["c"]), task("c", ["b"]))).rejects.toThrow(/cycle/);
    expect((await plan()).status).toBe("completed");

    await add(task("b", ["a"]), task("c", ["p/b"]));
    expect(await plan()).toMatchObject({
      status: "pending",
      value: { task_keys: ["p/a", "p/b", "p/c"] },
      metadata: { total_tasks: 3, completed_tasks: 1 },
    });
    expect(await ready()).toEqual(["b"]);
  });

  test("dependencies come and go, but never make a cycle", async () => {
    const { owner, bank, ready } = await freshPlan([task("a"), task("b", ["a"]), task("c")]);
    await owner.addDependency({ bank, key: "p/c", depends_on: "p/b" });
    expect(await ready()).toEqual(["a"]);
    await expect(owner.addDependency({ bank, key: "p/a", depends_on: "c" })).rejects.toMatchObject({
      details: { keys: ["p/a", "p/c", "p/b"] },
    });
    await expect(owner.addDependency({ bank, key: "p/a", depends_on: "ghost" })).rejects.toThrow(/"ghost"/);
    await expect(owner.putMemory({ bank, key: "p/a", metadata: { depends_on: ["p/b"] } })).rejects.toThrow(
      /cycle/,
    );
    expect(await owner.removeDependency({ bank, key: "p/b", depends_on: "p/a" })).toEqual({
      key: "p/b",
      depends_on: [],
    });
    expect(await ready()).toEqual(["a", "b"]);
  });

  test("two halves of a cycle sent at once do not both land", async () => {
    const { owner, bank } = await freshPlan([task("a"), task("b")]);
    const outcomes = await Promise.allSettled([
      owner.addDependency({ bank, key: "p/a", depends_on: "p/b" }),
      owner.addDependency({ bank, key: "p/b", depends_on: "p/a" }),
    ]);
    expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  });

  test("a removed task frees its dependents, and can be put back", async () => {
    const { owner, bank, plan, ready } = await freshPlan([
      task("a"),
      task("part", [], { parent: "a" }),
      task("b", ["a"]),
    ]);
    const { removed_keys, undo } = await owner.removeTask({ bank, key: "p/a" });
    expect(removed_keys).toEqual(["p/a", "p/part"]);
    expect(await ready()).toEqual(["b"]);
    expect(await plan()).toMatchObject({ value: { task_keys: ["p/b"] }, metadata: { total_tasks: 1 } });

    await owner.updateMemories({ bank, memories: undo });
    expect(await ready()).toEqual(["part"]);
  });
});

describe("reading a plan", () => {
  test("shows what is ready, what a failure holds up, and the longest chain", async () => {
    const tasks = [
      task("a"),
      task("b", ["a"]),
      task("c", ["b"]),
      task("group"),
      task("free", [], { parent: "group" }),
    ];
    const { owner, bank, inPlan, set } = await freshPlan(tasks);
    await set("a", "failed");
    const graph = await owner.getTaskGraph(inPlan);
    const where = (flag) => graph.tasks.filter((each) => each[flag]).map(({ key }) => key);
    expect([where("is_ready"), where("is_stuck")]).toEqual([["p/free"], ["p/b", "p/c"]]);
    expect(graph.longest_chain).toEqual(["p/a", "p/b", "p/c"]);
    expect(graph.plan.counts).toMatchObject({ total: 4, failed: 1, pending: 3 });
    expect((await owner.listPlans({ bank })).plans).toEqual([graph.plan]);
    expect(await owner.listBlockedTasks({ bank, key: "p/a", limit: 1 })).toMatchObject({
      total: 2,
      tasks: [{ key: "p/b" }],
    });
    await expect(owner.getTaskGraph({ bank, plan_key: "nope" })).rejects.toMatchObject({ code: "not_found" });
  });

  test("pages through plans, and hides sensitive tasks", async () => {
    const { owner, bank, inPlan, newKey } = await freshPlan([task("a"), task("secret")]);
    await owner.createTaskGraph({ bank, plan_key: "q", plan_summary: "Later", tasks: [task("a")] });
    const first = await owner.listPlans({ bank, limit: 1 });
    const second = await owner.listPlans({ bank, limit: 1, cursor: first.next_cursor });
    expect([first.plans[0].key, second.plans[0].key, second.next_cursor]).toEqual(["q", "p", null]);

    await owner.putMemory({ bank, key: "p/secret", is_sensitive: true });
    const { agent } = await newKey();
    expect(
      JSON.stringify([await agent.getTaskGraph(inPlan), await agent.listReadyTasks(inPlan)]),
    ).not.toContain("secret");
  });
});
