import { expect, test } from "vitest";
import { freshAccount, freshBank } from "@/lib/testing";

const refused = (status) => ({ status });

test("a key is renamed and limited at once, and what is left out stays", async () => {
  const { owner, bank, newKey } = await freshBank();
  const other = await owner.createBank({ name: "other" });
  const { id, agent } = await newKey({ tool_policy: { forget: "deny" }, expires_at: "2999-01-01T00:00:00Z" });
  const memory = await agent.putMemory({ bank, key: "k", value: 1 });

  const changes = {
    name: "scout",
    protect_history: true,
    banks: ["notes"],
    tool_policy: { update: "review" as const },
  };
  expect(await owner.updateKey({ id, ...changes })).toMatchObject({
    name: "scout",
    banks: [bank],
    tool_policy: { record: "allow", update: "review", forget: "deny" },
    expires_at: "2999-01-01T00:00:00.000Z",
  });
  expect(await agent.deleteMemory({ bank, id: memory.id })).toEqual({ deleted: 0, archived: 1 });
  await expect(agent.listMemories({ bank: other.id })).rejects.toMatchObject(refused(404));

  expect(await owner.updateKey({ id, banks: null, expires_at: null })).toMatchObject({
    expires_at: null,
    protect_history: true,
  });
  expect(await agent.putMemory({ bank: other.id, key: "k", value: 1 })).toMatchObject({
    author: { name: "scout" },
  });
  await owner.updateKey({ id, name: "scout" });
  expect((await owner.listAccountActivity({ kind: "key.updated" })).events).toMatchObject([
    { detail: { key_id: id, changed: ["banks", "expires_at"] } },
    { detail: { changed: ["name", "banks", "tool_policy", "protect_history"] } },
  ]);
});

test("a key lifts none of its own limits, on itself or on another key", async () => {
  const { owner, bank, newKey } = await freshBank();
  const { id, agent } = await newKey({
    permissions: ["key:manage", "memory:write"],
    banks: [bank],
    protect_history: true,
    expires_at: "2999-01-01T00:00:00.000Z",
    tool_policy: { forget: "review" },
  });
  const child = await agent.createKey({ name: "child" });
  for (const target of [id, child.id]) {
    for (const more of [
      { permissions: ["full"] },
      { banks: null },
      { protect_history: false },
      { expires_at: null },
      { expires_at: "3000-01-01T00:00:00Z" },
      { tool_policy: { forget: "allow" } },
    ]) {
      await expect(agent.updateKey({ id: target, ...(more as object) })).rejects.toMatchObject(refused(403));
    }
  }
  await agent.updateKey({ id: child.id, permissions: ["memory:write"] });

  const bound = await newKey({ permissions: ["key:manage"], user: "ada" });
  for (const user of [null, "bob"])
    await expect(bound.agent.updateKey({ id: bound.id, user })).rejects.toMatchObject(refused(403));

  const wider = await owner.createKey({ name: "wider" });
  await expect(agent.updateKey({ id: wider.id, banks: [bank] })).rejects.toMatchObject(refused(403));
  // Writing is within the agent's reach, but this key's deletes would then be permanent.
  const unprotected = await owner.createKey({ name: "reader", banks: [bank] });
  await expect(agent.updateKey({ id: unprotected.id, permissions: ["memory:write"] })).rejects.toMatchObject(
    refused(403),
  );
  expect(await agent.updateKey({ id: unprotected.id, protect_history: true })).toMatchObject({
    protect_history: true,
  });
});

test("only its owner changes a key, while it works, even if one of its banks has gone", async () => {
  const { owner, bank, newKey } = await freshBank();
  const { id } = await newKey({ banks: [bank] });
  const { owner: admin } = await freshAccount({ role: "admin" });
  await expect(admin.updateKey({ id, name: "theirs" })).rejects.toMatchObject(refused(404));
  await expect(owner.updateKey({ id, expires_at: "2001-01-01T00:00:00Z" })).rejects.toThrow(/expires_at/);
  await expect(owner.updateKey({ id, banks: ["missing"] })).rejects.toMatchObject(refused(404));

  await owner.deleteBank({ bank });
  const next = await owner.createBank({ name: "next" });
  expect((await owner.updateKey({ id, banks: [bank, "next"] })).banks).toEqual([bank, next.id]);
  await owner.revokeKey({ id });
  await expect(owner.updateKey({ id, name: "late" })).rejects.toMatchObject(refused(409));
});
