import fc from "fast-check";
import { expect, test } from "vitest";
import { freshBank } from "@/lib/testing";
import { freshPlan, task } from "@/lib/testing/plans";

const nested = [task("a"), task("b", [], { parent: "a" }), task("c", [], { parent: "b" })];

test("the last subtask completes every parent above it, and reopens them", async () => {
  const { plan, get, set } = await freshPlan(nested);
  expect(await set("c", "completed")).toMatchObject({
    task: { key: "p/c", parent_key: "p/b" },
    parent_auto_completed: true,
  });
  expect((await plan()).metadata).toEqual({
    type: "task_graph",
    total_tasks: 1,
    completed_tasks: 1,
    completed_at: expect.any(String),
  });
  expect((await set("c", "completed")).parent_auto_completed).toBe(false);

  await set("c", "running");
  expect([(await get("a")).status, (await plan()).status]).toEqual(["pending", "pending"]);
  expect((await plan()).metadata).toEqual({ type: "task_graph", total_tasks: 1, completed_tasks: 0 });
});

test("the count stays current without versions, and other statuses do not spread", async () => {
  const { plan, set } = await freshPlan([task("a"), task("b", ["a"]), task("c")]);
  await set("b", "completed");
  await set("a", "failed");
  expect(await plan()).toMatchObject({ status: "pending", version: 1, metadata: { completed_tasks: 1 } });
});

test("racing final tasks complete the parent once", async () => {
  const keys = Array.from({ length: 12 }, (_, index) => `t${index}`);
  const { plan, set } = await freshPlan(keys.map((key) => task(key)));
  const updates = await Promise.all(keys.map((key) => set(key, "completed")));
  expect(updates.filter((update) => update.parent_auto_completed)).toHaveLength(1);
  expect(await plan()).toMatchObject({ status: "completed", version: 2, metadata: { completed_tasks: 12 } });
});

test("a result joins an object, and never mangles any other value", async () => {
  const values = [{ kept: 1 }, "text", [1, 2], null];
  const { get, set } = await freshPlan(values.map((value, index) => task(`t${index}`, [], { value })));
  for (const index of values.keys()) await set(`t${index}`, "completed", { result: false });
  const stored = await Promise.all(values.map(async (_, index) => (await get(`t${index}`)).value));
  expect(stored).toEqual([
    { kept: 1, result: false },
    ...values.slice(1).map((value) => ({ value, result: false })),
  ]);
  await expect(set("missing", "completed")).rejects.toMatchObject({ code: "not_found" });
});

test("a status update is dated now", async () => {
  const { owner, bank, get, set } = await freshPlan([task("a")]);
  await owner.putMemory({ bank, key: "p/a", memory_at: "2020-01-01T00:00:00Z" });
  const { task: updated } = await set("a", "blocked");
  expect((await get("a")).memory_at).toBe(updated.updated_at);
});

test("a plain write, a restore and a delete settle the plan too", async () => {
  const { owner, bank, plan, get } = await freshPlan([task("a"), task("b")]);
  await owner.putMemory({ bank, key: "p/a", status: "completed" });
  await owner.putMemory({ bank, key: "p/b", status: "completed" });
  expect((await plan()).status).toBe("completed");

  await owner.restoreVersion({ bank, id: (await get("b")).id, version: 1 });
  expect((await plan()).status).toBe("pending");

  await owner.putMemory({
    bank,
    key: "p",
    metadata: { type: "task_graph", owner: "ana", completed_tasks: 99 },
  });
  await owner.deleteMemoryByKey({ bank, key: "p/b" });
  expect(await plan()).toMatchObject({
    status: "completed",
    metadata: { owner: "ana", total_tasks: 1, completed_tasks: 1 },
  });
});

test("a hierarchy of plain memories behaves as a plan, and notes in it do not count", async () => {
  const { owner, bank } = await freshBank();
  await owner.putMemory({ bank, key: "early", value: 1, parent_key: "trip", status: "completed" });
  await owner.putMemory({ bank, key: "trip", value: 1, metadata: { city: "Oslo" } });
  await owner.putMemory({ bank, key: "note", value: 1, parent_key: "trip" });
  await owner.putMemory({ bank, key: "pack", value: 1, parent_key: "trip", status: "pending" });
  expect((await owner.getMemoryByKey({ bank, key: "trip" })).status).toBeNull();

  expect(
    (await owner.updateTaskStatus({ bank, key: "pack", status: "completed" })).parent_auto_completed,
  ).toBe(true);
  expect((await owner.getMemoryByKey({ bank, key: "trip" })).metadata).toMatchObject({
    city: "Oslo",
    total_tasks: 2,
    completed_tasks: 2,
  });
});

test("after any edits, the counts and the ready tasks are what the memories alone would give", async () => {
  const key = fc.constantFrom("a", "b", "c", "d", "e").map((name) => `p/${name}`);
  const write = fc.record(
    {
      key,
      value: fc.constant(1),
      status: fc.constantFrom("pending", "pending", "completed", "completed", "failed", null),
      parent_key: fc.oneof(fc.constant("p"), key),
      metadata: fc.record({ depends_on: fc.array(key, { maxLength: 2 }) }),
    },
    { requiredKeys: ["key", "value"] },
  );
  const step = fc.oneof(
    { weight: 6, arbitrary: fc.array(write, { minLength: 1, maxLength: 3 }) },
    { weight: 1, arbitrary: key },
  );

  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 12, maxLength: 12 }), async (steps) => {
      const { owner, bank, ready } = await freshPlan([
        task("a"),
        task("b", ["a"]),
        task("c"),
        task("d", [], { parent: "c" }),
      ]);
      for (const each of steps) {
        const change = Array.isArray(each)
          ? owner.writeMemories({ bank, memories: each })
          : owner.deleteMemoryByKey({ bank, key: each });
        await change.catch((error) => expect(error.message).toMatch(/cycle/));

        const tasks = (await owner.listMemories({ bank })).memories.filter(({ status }) => status);
        const under = (parent) => tasks.filter(({ parent_key }) => parent_key === parent.key);
        const isFree = ({ status, metadata }) =>
          status === "pending" &&
          !tasks.some((other) => metadata.depends_on?.includes(other.key) && other.status !== "completed");
        const readyIn = (parent) =>
          under(parent)
            .filter(isFree)
            .flatMap((child) => (under(child).length ? readyIn(child) : child.key.slice(2)));

        expect((await ready()).sort()).toEqual(
          tasks
            .filter((plan) => plan.key === "p" && isFree(plan))
            .flatMap(readyIn)
            .sort(),
        );
        for (const parent of tasks.filter((parent) => under(parent).length > 0)) {
          const completed = under(parent).filter(({ status }) => status === "completed");
          expect(parent.metadata).toMatchObject({
            total_tasks: under(parent).length,
            completed_tasks: completed.length,
          });
        }
      }
    }),
    { seed: 11, numRuns: 15 },
  );
});
