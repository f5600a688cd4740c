import { expect, test } from "vitest";
import { freshBank } from "@/lib/testing";

async function protectedBank() {
  const fresh = await freshBank();
  const permissions = ["memory:read", "memory:write"];
  return { ...fresh, ...(await fresh.newKey({ permissions, protect_history: true })) };
}

test("a parent that is archived in place of a delete leaves its children as roots", async () => {
  const { agent, bank } = await protectedBank();
  await agent.putMemory({ bank, key: "parent", value: 1 });
  await agent.putMemory({ bank, key: "child", value: 1, parent_key: "parent" });
  await agent.deleteMemoryByKey({ bank, key: "parent" });

  const roots = async (scope) =>
    (await agent.searchEntries({ bank, scope, include_children: false })).entries.map(({ key }) => key);
  expect(await roots("active")).toEqual(["child"]);
  expect(await roots("all")).toEqual(["parent"]);
  expect((await agent.getMemoryTree({ bank })).tree).toMatchObject([{ key: "child" }]);
});

test("a task that is archived in place of a delete holds up nothing, until that is rolled back", async () => {
  const { owner, agent, bank } = await protectedBank();
  await owner.writeMemories({
    bank,
    memories: [
      { key: "plan", value: 1, status: "pending" },
      { key: "done", value: 1, parent_key: "plan", status: "completed" },
      { key: "dropped", value: 1, parent_key: "plan", status: "pending" },
    ],
  });
  const get = (key) => owner.getMemoryByKey({ bank, key });

  await agent.deleteMemoryByKey({ bank, key: "dropped" }, { runId: "tidy" });
  expect((await get("plan")).status).toBe("completed");

  await owner.rollBack({ bank, run_id: "tidy" });
  expect(await get("dropped")).toMatchObject({ status: "pending", is_archived: false });
  expect((await get("plan")).status).toBe("pending");
});

test("a primer that is archived in place of a delete can be created again", async () => {
  const { agent, bank } = await protectedBank();
  const create = (summary) =>
    agent.writeQueryPrimer({ bank, key: "team", create: { summary, tags: [], metadata: {} } });
  await create("First");
  await expect(create("Second")).rejects.toMatchObject({ code: "conflict" });

  await agent.deleteMemoryByKey({ bank, key: "team" });
  await create("Second");
  expect(await agent.getMemoryByKey({ bank, key: "team" })).toMatchObject({
    summary: "Second",
    is_archived: false,
  });
});

test("a key that protects history can put an expiry off, and cannot bring it forward", async () => {
  const { owner, agent, bank } = await protectedBank();
  const lease = { bank, key: "lease" };
  const { expires_at } = await agent.putMemory({ ...lease, value: 1, ttl_ms: 3_600_000 });

  for (const sooner of [{ ttl_ms: 1 }, { expires_at: "2020-01-01T00:00:00Z" }]) {
    await expect(agent.putMemory({ ...lease, ...sooner })).rejects.toThrow(
      /cannot make a memory expire sooner/,
    );
  }
  expect(await agent.putMemory({ ...lease, value: 2, expires_at })).toMatchObject({ version: 2, expires_at });
  const renewed = await agent.putMemory({ ...lease, ttl_ms: 7_200_000 });
  expect(Date.parse(renewed.expires_at!) - Date.parse(expires_at!)).toBeGreaterThanOrEqual(3_600_000);
  expect((await owner.putMemory({ ...lease, expires_at })).expires_at).toBe(expires_at);
});
