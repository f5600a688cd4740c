import { expect, test } from "vitest";
import { freshAccount, freshBank } from "@/lib/testing";

const REVIEWER = { permissions: ["memory:read", "memory:write", "memory:review"] } as const;

async function allergies(sessionFact = {}) {
  const fixture = await freshAccount();
  const { owner } = fixture;
  const place = { user: "ada", session: "s1" };
  await owner.putSession(place);
  await owner.callMemoryTool({ ...place, op: "record", scope: "user", key: "allergy", content: "Peanuts" });
  await owner.callMemoryTool({ ...place, op: "record", scope: "context", key: "allergy", content: "None" });
  const sessionBank = (await owner.getSession(place)).bank_id;
  const locked = await owner.putMemory({ bank: "user-ada", key: "allergy", is_locked: true });
  const { id } = await owner.putMemory({ bank: sessionBank, key: "allergy", ...sessionFact });
  const stored = () => owner.getMemoryByKey({ bank: "user-ada", key: "allergy" });
  return { ...fixture, keep: { ...place, id }, locked, stored };
}

test("a person keeps a fact over a locked one only after reading it", async () => {
  const { owner, keep, locked, stored } = await allergies({ retention_policy: "permanent" });
  await expect(owner.keepForUser(keep)).rejects.toMatchObject({
    code: "locked",
    details: { memory_id: locked.id },
  });
  await expect(owner.keepForUser({ ...keep, if_version: locked.version + 1 })).rejects.toMatchObject({
    code: "version_conflict",
  });
  expect(await stored()).toEqual(locked);
  await owner.keepForUser({ ...keep, if_version: locked.version });
  expect(await stored()).toMatchObject({ value: "None", is_locked: true, retention_policy: "permanent" });
});

test("a key's keep over a locked fact is held, even if it may review and the session's fact is locked", async () => {
  const { newKey, keep, locked, stored } = await allergies({ is_locked: true });
  const { agent } = await newKey(REVIEWER);
  await expect(agent.keepForUser(keep)).rejects.toMatchObject({ code: "held_for_review" });
  expect(await stored()).toEqual(locked);
});

async function proposed(kind: "write" | "note") {
  const { owner, bank, newKey } = await freshBank();
  const { agent } = await newKey();
  const original = await owner.putMemory({ bank, key: "city", value: "Oslo", is_locked: true });
  if (kind === "write") await agent.writeMemories({ bank, memories: [{ key: "city", value: "Lima" }] });
  else await agent.saveNote({ bank, body: "Lima", supersedes: [original.id] });
  const [{ id }] = (await owner.listProposals({ bank_id: bank })).proposals;
  const accept = (more = {}) =>
    owner.decideProposals({ bank, decision: "accept", proposals: [{ id, ...more }] });
  return { owner, bank, original, accept, record: () => owner.getProposal({ bank, id }) };
}

test.each(["write", "note"] as const)(
  "a %s is not accepted over a locked text that is newer",
  async (kind) => {
    const { owner, bank, original, accept } = await proposed(kind);
    const { version } = await owner.updateMemory({ bank, id: original.id, value: "Bergen" });
    await expect(accept()).rejects.toMatchObject({ code: "locked" });
    await expect(accept({ if_version: original.version })).rejects.toMatchObject({
      code: "version_conflict",
    });
    expect(await accept({ if_version: version })).toMatchObject({ decided: [{ status: "accepted" }] });
  },
);

test.each(["write", "note"] as const)("the record of an edited %s shows what was accepted", async (kind) => {
  const edited = await proposed(kind);
  await edited.accept({ value: "Lima, Peru" });
  expect(await edited.record()).toMatchObject({ is_edited: true, changes: { value: "Lima, Peru" } });

  const untouched = await proposed(kind);
  await untouched.accept({ value: "Lima" });
  expect(await untouched.record()).toMatchObject({ is_edited: false, changes: { value: "Lima" } });
});

test("nothing that a person writes by key replaces a locked memory unread", async () => {
  const { owner, bank } = await freshBank();
  const locked = await owner.putMemory({ bank, key: "plan/step", value: "Oslo", is_locked: true });
  const { key } = locked;
  const tasks = [{ key: "step", description: "Lima" }];
  for (const attempt of [
    () => owner.putMemory({ bank, key, value: "Lima" }),
    () => owner.writeMemories({ bank, memories: [{ value: "new" }, { key, value: "Lima" }] }),
    () => owner.putPrimer({ bank, key, content: "Lima" }),
    () => owner.createTaskGraph({ bank, plan_key: "plan", plan_summary: "Move", tasks }),
    () => owner.createTaskGraph({ bank, plan_key: key, plan_summary: "Move", tasks }),
  ])
    await expect(attempt()).rejects.toMatchObject({ status: 409 });
  expect((await owner.listMemories({ bank })).memories).toEqual([locked]);
  expect(await owner.putMemory({ bank, key, value: "Lima", if_version: 1 })).toMatchObject({ version: 2 });
});
