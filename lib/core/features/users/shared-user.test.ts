import { expect, test } from "vitest";
import { freshAccount } from "@/lib/testing";

test("a shared user can be read in the dashboard, and is nobody to the other account's agents", async () => {
  const [{ owner }, other] = [await freshAccount(), await freshAccount()];
  await owner.putSession({ user: "bob", session: "trip" });
  const { bank_id } = await owner.putMemory({ bank: "user-bob", key: "diet", value: "Is vegetarian" });
  await expect(other.owner.getUser({ user: bank_id })).rejects.toMatchObject({ status: 404 });
  await owner.shareBank({ bank: bank_id, email: other.account.email, role: "writer" });

  expect((await other.owner.listUsers()).users).toMatchObject([{ user: "bob", is_shared: true }]);
  expect((await other.owner.listSessions({ user: "bob" })).sessions).toHaveLength(1);
  expect((await other.owner.loadContext({ user: bank_id, preview: true })).block).toContain("vegetarian");
  for (const user of ["bob", bank_id])
    await expect(other.owner.eraseUser({ user })).rejects.toMatchObject({ status: 404 });

  const { agent } = await other.newKey();
  expect((await agent.listUsers()).users).toEqual([]);
  expect((await agent.loadContext({ user: "bob", preview: true })).block).toBe("");
  await agent.callMemoryTool({ user: "bob", op: "record", scope: "user", content: "Another Bob" });
  const first = await other.owner.listUsers({ limit: 1 });
  const second = await other.owner.listUsers({ cursor: first.next_cursor });
  expect([...first.users, ...second.users].map(({ is_shared }) => is_shared).sort()).toEqual([false, true]);
  expect(await other.owner.getUser({ user: "bob" })).toMatchObject({ is_shared: false, facts: 1 });
});
