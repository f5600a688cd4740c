import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { memoryVersions } from "@/lib/db/schema/memories";
import { freshBank } from "@/lib/testing";
import { transferClient } from "@/lib/testing/transfer";

async function scene(keyOptions = {}) {
  const made = await freshBank();
  const { owner, bank } = made;
  const { agent, id: key_id } = await made.newKey({ permissions: ["memory:write"], ...keyOptions });
  const city = await owner.putMemory({ bank, key: "city", value: "Oslo", tier: "longterm", priority: 80 });
  const read = (key = "city") => owner.getMemoryByKey({ bank, key });
  const write = (who, value, key = "city") => who.putMemory({ bank, key, value });
  return { ...made, agent, key_id, city, read, write };
}

test("restores what was changed and archives what was created, once, and can be rolled back", async () => {
  const { owner, agent, bank, key_id, city, read, write } = await scene();
  await agent.putMemory({ bank, key: "city", value: "Mars", tier: "working", priority: 1, ttl_ms: 1e7 });
  await write(agent, "junk", "junk");

  const preview = await owner.rollBack({ bank, key_id, dry_run: true });
  expect(preview).toMatchObject({ changed: ["city", "junk"], conflicts: [], rollback_id: null });
  expect(preview.items[0]).toMatchObject({ action: "restore", target: { contents: { value: "Oslo" } } });
  expect((await read()).value).toBe("Mars");

  const { rollback_id } = await owner.rollBack({ bank, key_id, if_preview: preview.preview });
  const { value, tier, priority, memory_at } = city;
  expect(await read()).toMatchObject({ value, tier, priority, memory_at, expires_at: null, version: 3 });
  expect((await read("junk")).is_archived).toBe(true);
  expect(await owner.rollBack({ bank, key_id })).toMatchObject({ changed: [], conflicts: [] });

  await owner.rollBack({ bank, request_id: rollback_id });
  expect(await read()).toMatchObject({ value: "Mars", tier: "working" });
  expect(await owner.rollBack({ bank, key_id })).toMatchObject({ changed: ["city", "junk"], conflicts: [] });

  await write(agent, "Venus");
  expect(await owner.rollBack({ bank, key_id })).toMatchObject({ changed: ["city"], conflicts: [] });
  expect((await read()).value).toBe("Oslo");
});

test("a later edit is a conflict, and a decision covers only the edit that was seen", async () => {
  const { owner, agent, bank, key_id, read, write } = await scene();
  await write(agent, "Mars");
  await write(owner, "Lima");
  const { conflicts, items } = await owner.rollBack({ bank, key_id });
  expect(conflicts).toEqual(["city"]);

  await write(owner, "Quito");
  const stale = [{ key: "city", if_event: items[0].last_event }];
  expect((await owner.rollBack({ bank, key_id, resolve: stale })).conflicts).toEqual(["city"]);
  expect((await read()).value).toBe("Quito");
  await owner.rollBack({ bank, key_id, resolve: [{ key: "city" }] });
  expect((await read()).value).toBe("Oslo");
});

test("an edit between two of the key's writes can be gone back to", async () => {
  const { owner, agent, bank, key_id, read, write } = await scene();
  await write(agent, "Mars");
  await write(owner, "Lima");
  await write(agent, "Venus");
  expect((await owner.rollBack({ bank, key_id })).items[0].conflict).toBe("edited_between");
  await owner.rollBack({ bank, key_id, resolve: [{ key: "city", to: "theirs" }] });
  expect((await read()).value).toBe("Lima");
  expect(await owner.rollBack({ bank, key_id })).toMatchObject({ changed: [], conflicts: [] });
});

test("refuses no selector, a backwards range and a stale preview", async () => {
  const { owner, agent, bank, key_id, read, write } = await scene();
  const backwards = { after: "2026-02-01T00:00:00Z", before: "2026-01-01T00:00:00Z" };
  await expect(owner.rollBack({ bank })).rejects.toMatchObject({ status: 400 });
  await expect(owner.rollBack({ bank, ...backwards })).rejects.toMatchObject({ status: 400 });
  const { preview } = await owner.rollBack({ bank, key_id, dry_run: true });
  await write(agent, "Mars");
  await expect(owner.rollBack({ bank, key_id, if_preview: preview })).rejects.toMatchObject({ status: 409 });
  expect((await read()).value).toBe("Mars");
});

test("picks a run or a time range", async () => {
  const { owner, agent, bank, city, write } = await scene();
  await agent.putMemory({ bank, key: "of-run", value: 1 }, { runId: "run-7" });
  await write(agent, null, "other");
  expect((await owner.rollBack({ bank, run_id: "run-7" })).changed).toEqual(["of-run"]);
  expect((await owner.rollBack({ bank, after: city.created_at })).changed).toEqual(["other"]);
});

test("says what a permanent delete or a pruned version has put out of reach", async () => {
  const { owner, agent, bank, cairn, key_id, city, write } = await scene({ protect_history: false });
  const doomed = await write(owner, "x", "doomed");
  await agent.deleteMemory({ bank, id: doomed.id });
  await write(agent, "Mars");
  await cairn.database.db.delete(memoryVersions).where(eq(memoryVersions.memory_id, city.id));
  expect(await owner.rollBack({ bank, key_id })).toMatchObject({
    changed: [],
    unrecoverable: [
      { id: doomed.id, key: null, reason: "deleted" },
      { key: "city", reason: "pruned" },
    ],
  });
  expect((await owner.viewPast({ bank, at: doomed.created_at })).gaps).toEqual({ deleted: 1, pruned: 1 });
});

test("a reviewing key leaves locked and sensitive memories alone", async () => {
  const { owner, bank, newKey, city } = await scene();
  await owner.putMemory({ bank, key: "pin", value: "1", is_sensitive: true });
  const { updated_at } = await owner.updateMemory({ bank, id: city.id, is_locked: true });
  await owner.updateMemory({ bank, id: city.id, value: "Lima" });
  await owner.putMemory({ bank, key: "pin", value: "2" });
  const { agent } = await newKey({ permissions: ["memory:read", "memory:review"] });
  const report = await agent.rollBack({ bank, after: updated_at });
  expect(report).toMatchObject({ changed: [], conflicts: ["city"], hidden: 1 });
});

test("a parent task that completed with its subtask reopens with it", async () => {
  const { owner, agent, bank, key_id, read } = await scene();
  const task = { bank, value: "work", status: "pending", memory_type: "hierarchical" };
  await owner.putMemory({ ...task, key: "plan" });
  const { id } = await owner.putMemory({ ...task, key: "plan/step", parent_key: "plan" });
  await agent.updateMemory({ bank, id, status: "completed" });
  expect((await read("plan")).status).toBe("completed");
  expect((await owner.rollBack({ bank, key_id })).conflicts).toEqual([]);
  expect([(await read("plan")).status, (await read("plan/step")).status]).toEqual(["pending", "pending"]);
});

test("revoking a key undoes its writes in every bank, protected deletes included", async () => {
  const { owner, agent, bank, key_id, city, read } = await scene({ protect_history: true });
  await agent.deleteMemory({ bank, id: city.id });
  await agent.putMemory({ bank: "second", key: "junk", value: "junk" });

  expect((await owner.revokeAndRollBack({ id: key_id, dry_run: true })).bank_ids).toHaveLength(2);
  await agent.getBank({ bank });
  expect((await owner.revokeAndRollBack({ id: key_id })).changed.toSorted()).toEqual(["city", "junk"]);
  expect((await read()).is_archived).toBe(false);
  await expect(agent.getBank({ bank })).rejects.toMatchObject({ status: 401 });
});

test("rolling back a note brings back what it hid, and undoing that hides it again", async () => {
  const { owner, agent, bank, key_id, city, read } = await scene();
  await agent.saveNote({ bank, id: "new", body: "We left Oslo", supersedes: [city.id] });
  expect((await read()).is_withheld).toBe(true);
  const { changed, rollback_id } = await owner.rollBack({ bank, key_id });
  expect([changed.length, (await read()).is_withheld]).toEqual([1, false]);
  await owner.rollBack({ bank, request_id: rollback_id });
  expect((await read()).is_withheld).toBe(true);
});

test("an import is rolled back by its id, whatever history it brought", async () => {
  const { owner, agent, account, bank, cairn, write } = await scene();
  await write(agent, "Lima");
  const files = transferClient(cairn, { type: "account", id: account.id }, bank);
  const { import_id } = await files.load(await files.dump("jsonl"), { bank: "copy" });
  expect((await owner.rollBack({ bank: "copy", import_id })).changed).toEqual(["city"]);
  expect(await owner.getMemoryByKey({ bank: "copy", key: "city" })).toMatchObject({
    is_archived: true,
    version: 2,
  });
});

test("a memory that would become its own ancestor is named, and the rest is rolled back", async () => {
  const { owner, agent, bank, key_id, read, write } = await scene();
  await owner.putMemory({ bank, key: "street", value: "Main", parent_key: "city" });
  await write(agent, "junk", "junk");
  await agent.putMemory({ bank, key: "street", parent_key: null });
  await owner.putMemory({ bank, key: "city", parent_key: "street" });
  const outcome = { changed: ["junk"], unrecoverable: [{ key: "street", reason: "cycle" }] };
  expect(await owner.rollBack({ bank, key_id, dry_run: true })).toMatchObject(outcome);
  expect(await owner.rollBack({ bank, key_id })).toMatchObject(outcome);
  expect((await read("junk")).is_archived).toBe(true);
});
