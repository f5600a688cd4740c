import { expect, test } from "vitest";
import { freshBank } from "@/lib/testing";

test("a restore adds a version, and a stale one changes nothing", async () => {
  const { owner, bank } = await freshBank();
  const first = await owner.putMemory({
    bank,
    key: "city",
    value: "Oslo",
    memory_at: "2020-01-01T00:00:00Z",
  });
  await owner.putMemory({ bank, key: "city", value: "Lima", is_archived: true });
  const request = { bank, id: first.id, version: 1, if_version: 2 };

  expect(await owner.restoreVersion(request)).toMatchObject({
    value: "Oslo",
    version: 3,
    is_archived: false,
    memory_at: first.memory_at,
  });
  await expect(owner.restoreVersion(request)).rejects.toMatchObject({ code: "version_conflict" });
  await expect(owner.restoreVersion({ bank, id: first.id, version: 9 })).rejects.toMatchObject({
    code: "not_found",
  });

  const { versions } = await owner.listVersions({ bank, id: first.id });
  expect(versions.map((version) => version.value)).toEqual(["Lima", "Oslo"]);
});

test("50 concurrent edits of one key leave 50 distinct contents", async () => {
  const { owner, bank } = await freshBank();
  const sent = Array.from({ length: 50 }, (_, n) => `edit ${n}`);
  const replies = await Promise.all(sent.map((value) => owner.putMemory({ bank, key: "k", value })));

  const current = await owner.getMemoryByKey({ bank, key: "k" });
  const { versions } = await owner.listVersions({ bank, id: current.id });
  expect([current, ...versions].map((one) => one.value).sort()).toEqual([...sent].sort());
  expect(new Set(replies.map((reply) => reply.version)).size).toBe(50);
});

test("new keys and edits sent at once to a bank that does not exist yet all land", async () => {
  const { owner } = await freshBank();
  const writes = Array.from({ length: 40 }, (_, n) => ({
    bank: "new",
    key: n < 20 ? `k${n}` : "k0",
    value: n,
  }));
  await Promise.all(writes.map((write) => owner.putMemory(write)));

  expect((await owner.countMemories({ bank: "new" })).total).toBe(20);
  expect((await owner.searchEntries({ bank: "new", scope: "all" })).entries).toHaveLength(40);
});

test("of writes that expect the same version, one wins", async () => {
  const { owner, bank } = await freshBank();
  await owner.putMemory({ bank, key: "k", value: 0, if_version: 0 });
  const tries = await Promise.allSettled(
    [1, 2, 3, 4].map((value) => owner.putMemory({ bank, key: "k", value, if_version: 1 })),
  );
  expect(tries.filter((one) => one.status === "fulfilled")).toHaveLength(1);
  await expect(owner.putMemory({ bank, key: "k", value: 5, if_version: 0 })).rejects.toMatchObject({
    status: 409,
  });
  await expect(owner.deleteMemoryByKey({ bank, key: "k", if_version: 1 })).rejects.toMatchObject({
    status: 409,
  });
});

test.each([
  [{ value: "same" }, 2],
  [{ summary: "s" }, 2],
  [{ description: "d" }, 2],
  [{ tags: ["t"] }, 2],
  [{ parent_key: "p" }, 2],
  [{ memory_type: "hierarchical" }, 2],
  [{ status: "running" }, 2],
  [{ metadata: { a: 1 } }, 2],
  [{ memory_at: "2001-01-01T00:00:00Z" }, 2],
  [{ value: "same", memory_at: "2000-01-01T01:00:00+01:00" }, 1],
  [{ tier: "working" }, 1],
  [{ priority: 9 }, 1],
  [{ is_archived: true }, 1],
] as const)("writing %j leaves version %i", async (fields, version) => {
  const { owner, bank } = await freshBank();
  const { id } = await owner.putMemory({ bank, key: "k", value: "same", memory_at: "2000-01-01T00:00:00Z" });
  expect((await owner.putMemory({ bank, key: "k", ...(fields as object) })).version).toBe(version);
  expect((await owner.listVersions({ bank, id })).versions).toHaveLength(version - 1);
});

test("each version names who wrote it, and versions come in pages", async () => {
  const { owner, bank, account, newKey } = await freshBank();
  const key = await newKey({ name: "scout" });
  const { id } = await key.agent.putMemory({ bank, key: "k", value: 1 });
  await owner.putMemory({ bank, key: "k", value: 2 });
  await key.agent.putMemory({ bank, key: "k", value: 3 });

  const first = await owner.listVersions({ bank, id, limit: 1 });
  const second = await owner.listVersions({ bank, id, limit: 1, cursor: first.next_cursor! });
  expect(first.versions).toMatchObject([{ value: 2, author: { type: "account", id: account.id } }]);
  expect(second).toMatchObject({
    versions: [{ value: 1, author: { type: "key", id: key.id, name: "scout" } }],
    next_cursor: null,
  });
});

test("recent changes list each request once, newest first", async () => {
  const { owner, bank } = await freshBank();
  const { memories } = await owner.writeMemories({
    bank,
    memories: [
      { key: "a", value: 1 },
      { key: "b", value: 2 },
      { key: "b", value: 3 },
    ],
  });
  await owner.updateMemory({ bank, id: memories[1].id, is_archived: true });
  await owner.deleteMemory({ bank, id: memories[0].id });

  expect((await owner.listRecentChanges()).changes).toMatchObject([
    { kind: "deleted", key: null, count: 1 },
    { kind: "archived", key: "b", bank_name: "notes" },
    { kind: "created", count: 2 },
  ]);
});
