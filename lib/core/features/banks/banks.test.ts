import { expect, test } from "vitest";
import { freshAccount, freshBank } from "@/lib/testing";

test("a bank is renamed, counted and deleted", async () => {
  const { owner, bank } = await freshBank();
  await owner.writeMemories({
    bank,
    memories: [{ value: 1, tier: "working" }, { value: 2 }, { value: 3, is_archived: true }],
  });
  await owner.createBank({ name: "taken" });
  await expect(owner.updateBank({ bank, name: "taken" })).rejects.toMatchObject({ code: "conflict" });
  expect(await owner.updateBank({ bank, name: "project-shop" })).toMatchObject({ id: bank, kind: "project" });

  const first = await owner.listBanks({ counts: true, limit: 1 });
  expect(first.banks).toMatchObject([
    { name: "project-shop", counts: { working: 1, contextual: 1, longterm: 0, archived: 1 } },
  ]);
  expect((await owner.listBanks({ cursor: first.next_cursor! })).banks).toMatchObject([{ name: "taken" }]);
  expect((await owner.listBanks({ kinds: ["other", "user"] })).banks).toMatchObject([{ name: "taken" }]);

  expect(await owner.deleteBank({ bank })).toEqual({ success: true, deleted: 3 });
  await expect(owner.getBank({ bank })).rejects.toMatchObject({ status: 404 });
});

test.each([" ", "a\nb", "0b9c3f0e-1111-4222-8333-444455556666"])("%j is no name for a bank", async (name) => {
  const { owner } = await freshAccount();
  await expect(owner.createBank({ name })).rejects.toMatchObject({ code: "invalid_input" });
  await expect(owner.putMemory({ bank: name, key: "k", value: 1 })).rejects.toThrow(/bank/);
  expect((await owner.listBanks()).banks).toEqual([]);
});

test("a reader reads, a writer writes, and only the owner manages", async () => {
  const { owner, bank } = await freshBank();
  const guest = await freshAccount();
  const { agent } = await guest.newKey({ permissions: ["full"] });
  const write = () => agent.putMemory({ bank, key: "k", value: 1 });

  await owner.shareBank({ bank, email: guest.account.email.toUpperCase(), role: "reader" });
  expect((await agent.listBanks()).banks).toMatchObject([{ id: bank, role: "reader" }]);
  await expect(write()).rejects.toMatchObject({ status: 403 });

  await owner.shareBank({ bank, email: guest.account.email, role: "writer" });
  await write();
  await expect(agent.updateBank({ bank, public: true })).rejects.toMatchObject({ status: 403 });
  await expect(agent.deleteBank({ bank })).rejects.toMatchObject({ status: 403 });
  expect((await owner.listShares({ bank })).shares).toMatchObject([
    { account_id: guest.account.id, role: "writer" },
  ]);

  await owner.unshareBank({ bank, account_id: guest.account.id });
  await expect(agent.getMemoryByKey({ bank, key: "k" })).rejects.toMatchObject({ status: 404 });
});

test("a memory's id opens nothing through another bank", async () => {
  const [theirs, mine] = [await freshBank(), await freshBank()];
  const before = await theirs.owner.putMemory({ bank: theirs.bank, key: "k", value: 1 });
  for (const bank of [mine.bank, theirs.bank]) {
    const target = { bank, id: before.id };
    const { updateMemory, deleteMemory, restoreVersion, listVersions } = mine.owner;
    const outcomes = await Promise.allSettled([
      updateMemory({ ...target, value: 2 }),
      deleteMemory(target),
      restoreVersion({ ...target, version: 1 }),
      listVersions(target),
    ]);
    expect(outcomes).toMatchObject(Array(4).fill({ reason: { status: 404 } }));
  }
  expect(await theirs.owner.getMemory({ bank: theirs.bank, id: before.id })).toEqual(before);
});

test("a limited key cannot give its bank to another user by renaming it", async () => {
  const { owner, bank, newKey } = await freshBank();
  await owner.putMemory({ bank: "user-alice", key: "diet", value: "vegetarian" });
  const { agent: bound } = await newKey({ permissions: ["full"], user: "alice" });
  const { agent: listed } = await newKey({ permissions: ["full"], banks: [bank] });
  await expect(bound.updateBank({ bank: "user-alice", name: "user-bob" })).rejects.toMatchObject({
    status: 403,
  });
  await expect(listed.updateBank({ bank, name: "user-bob" })).rejects.toMatchObject({ status: 403 });
  expect((await owner.loadContext({ user: "bob" })).user_memory).toEqual([]);
  expect(await listed.updateBank({ bank, name: "renamed" })).toMatchObject({ name: "renamed" });
});
