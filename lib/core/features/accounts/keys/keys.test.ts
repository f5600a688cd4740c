import { expect, onTestFinished, test } from "vitest";
import { freshAccount, freshBank, manualClock, testClient } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";

const refused = (status) => ({ status });

test("a key is shown once, stored hashed, rotated and revoked", async () => {
  const { cairn, owner, bank, newKey } = await freshBank();
  const { id, token, agent } = await newKey();
  await agent.putMemory({ bank, key: "k", value: 1 });
  const { keys } = await owner.listKeys();
  expect(keys).toMatchObject([{ id, start: `${token.slice(0, 12)}...`, last_used_at: expect.any(String) }]);
  const stored = await cairn.database.pool.query("select * from api_keys where id = $1", [id]);
  expect(JSON.stringify([keys, stored.rows])).not.toContain(token);

  const rotated = testClient(cairn, { type: "key", token: (await owner.rotateKey({ id })).key });
  await expect(agent.listBanks()).rejects.toMatchObject(refused(401));
  expect((await rotated.listBanks()).banks).toHaveLength(1);
  await owner.revokeKey({ id });
  await expect(rotated.listBanks()).rejects.toThrow(/revoked/);
  await expect(owner.rotateKey({ id })).rejects.toMatchObject(refused(409));
});

test("a key stops at its expiry", async () => {
  const clock = manualClock("2026-03-01T00:00:00Z");
  const cairn = await openTestCairn({ clock });
  onTestFinished(cairn.close);
  const { agent } = await (await freshAccount({ cairn })).newKey({ expires_at: "2026-03-01T00:00:01Z" });
  await agent.listBanks();
  clock.advance(1_000);
  await expect(agent.listBanks()).rejects.toThrow(/expired/);
});

test.each([
  ["viewer", true, false],
  ["coworker", true, true],
  ["auditor", false, false],
  ["admin", true, true],
] as const)("the role %s reads: %s, writes: %s", async (role, reads, writes) => {
  const { bank, newKey } = await freshBank();
  const { agent } = await newKey({ role, permissions: undefined });
  const outcomes = await Promise.allSettled([
    agent.listMemories({ bank }),
    agent.putMemory({ bank, key: "k", value: 1 }),
  ]);
  expect(outcomes.map(({ status }) => status === "fulfilled")).toEqual([reads, writes]);
});

test("a key limited to a bank reaches and creates no other, even once that bank is gone", async () => {
  const { owner, bank, newKey } = await freshBank();
  await owner.createBank({ name: "other" });
  const { agent } = await newKey({ banks: ["notes"], permissions: ["full"] });
  expect((await agent.listBanks()).banks).toMatchObject([{ id: bank }]);
  await expect(agent.createBank({ name: "new" })).rejects.toMatchObject(refused(403));
  await owner.deleteBank({ bank });
  for (const name of ["other", "new", "notes"])
    await expect(agent.putMemory({ bank: name, key: "k", value: 1 })).rejects.toMatchObject(refused(404));
});

test("a key passes on its limits, and never makes, rotates or revokes a stronger key", async () => {
  const { owner, bank, newKey } = await freshBank();
  await owner.createBank({ name: "other" });
  const limits = {
    banks: [bank],
    protect_history: true,
    expires_at: "2999-01-01T00:00:00.000Z",
    tool_policy: { forget: "review" as const },
  };
  const { agent } = await newKey({ permissions: ["key:manage", "memory:write"], ...limits });
  const strong = await newKey({ permissions: ["full"] });

  expect(await agent.createKey({ name: "child", permissions: ["memory:read"], banks: null })).toMatchObject(
    limits,
  );
  for (const more of [
    { permissions: ["full"] },
    { protect_history: false },
    { expires_at: "3000-01-01T00:00:00Z" },
    { tool_policy: {} },
  ]) {
    await expect(agent.createKey({ name: "child", ...(more as object) })).rejects.toMatchObject(refused(403));
  }
  await expect(agent.createKey({ name: "child", banks: ["other"] })).rejects.toMatchObject(refused(404));
  await expect(agent.rotateKey({ id: strong.id })).rejects.toMatchObject(refused(403));
  await expect(agent.revokeKey({ id: strong.id })).rejects.toMatchObject(refused(403));
  expect((await agent.listKeys()).keys.map((key) => key.id)).not.toContain(strong.id);
});

test("a key that protects history archives instead of deleting", async () => {
  const { owner, bank, newKey } = await freshBank();
  const { agent } = await newKey({ permissions: ["full"], protect_history: true });
  const { id } = await owner.putMemory({ bank, key: "k", value: 1 });
  expect(await agent.deleteMemory({ bank, id })).toEqual({ deleted: 0, archived: 1 });
  await expect(agent.updateMemory({ bank, id, ttl_ms: 1 })).rejects.toMatchObject(refused(403));
  await expect(agent.deleteBank({ bank })).rejects.toMatchObject(refused(403));
  expect((await owner.getMemory({ bank, id })).is_archived).toBe(true);
});

test("an admin sees and revokes every key, and can neither rotate it nor read its banks", async () => {
  const { bank, newKey } = await freshBank();
  const { owner: admin } = await freshAccount({ role: "admin" });
  const { id, agent } = await newKey({ permissions: ["full"] });
  expect((await admin.listAllKeys()).keys.map((key) => key.id)).toContain(id);
  await expect(agent.listAllKeys()).rejects.toMatchObject(refused(403));
  await expect(admin.rotateKey({ id })).rejects.toMatchObject(refused(404));
  await expect(admin.listMemories({ bank })).rejects.toMatchObject(refused(404));
  await admin.revokeKey({ id });
  await expect(agent.listBanks()).rejects.toMatchObject(refused(401));
});

test("a sensitive memory needs its permission, to read and to learn from an edit", async () => {
  const { owner, bank, newKey } = await freshBank();
  const { id } = await owner.putMemory({
    bank,
    key: "k",
    value: "diagnosis",
    summary: "diagnosis",
    is_sensitive: true,
  });
  const { agent } = await newKey();
  expect((await agent.searchEntries({ bank, scope: "all" })).entries).toEqual([]);
  await expect(agent.listVersions({ bank, id })).rejects.toMatchObject(refused(404));
  await expect(agent.putMemory({ bank, key: "k", priority: 1 })).rejects.toMatchObject(refused(403));
  await expect(agent.putMemory({ bank, key: "k", value: "x" })).rejects.toMatchObject(refused(403));
  const trusted = await newKey({ permissions: ["memory:read", "memory:sensitive"] });
  expect((await trusted.agent.getMemory({ bank, id })).value).toBe("diagnosis");
});

test("an admin's key that is bound to a user reaches no other account's key for that name", async () => {
  const { id } = await (await freshAccount()).owner.createKey({ name: "theirs", user: "alice" });
  const { agent } = await (await freshAccount({ role: "admin" })).newKey({
    permissions: ["full"],
    user: "alice",
  });
  await expect(agent.listAllKeys()).rejects.toMatchObject(refused(403));
  await expect(agent.revokeKey({ id })).rejects.toMatchObject(refused(404));
});
