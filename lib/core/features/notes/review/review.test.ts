import { expect, test } from "vitest";
import { freshAccount, freshBank } from "@/lib/testing";
import { columnsHolding } from "@/lib/testing/find-text";

async function withInbox() {
  const fixture = await freshBank();
  const { owner, bank, newKey } = fixture;
  return {
    ...fixture,
    agent: (await newKey()).agent,
    proposer: (await newKey({ name: "proposer", permissions: ["memory:read", "memory:propose"] })).agent,
    pending: async () => (await owner.listProposals()).proposals,
    decide: (decision, ...proposals) => owner.decideProposals({ bank, decision, proposals }),
    recalled: async (query) =>
      (await owner.recall({ banks: [bank], query })).results.map(({ text }) => text).join("\n"),
  };
}

test("a person's correction sticks: the agent's old text waits in the inbox, with or without its key", async () => {
  const { owner, newKey } = await freshAccount();
  const { agent } = await newKey();
  const record = (key) =>
    agent.callMemoryTool({ user: "alice", op: "record", scope: "user", key, content: "allergic to nuts" });
  const { id } = await record("allergy");
  await owner.updateMemory({ bank: "user-alice", id, value: "allergic to shellfish", is_locked: true });

  const held = await record("allergy");
  expect(held).toMatchObject({ outcome: "held", message: expect.stringContaining("review inbox") });
  expect(await record(null)).toMatchObject({ outcome: "held", proposal_id: held.proposal_id });
  expect(await agent.callMemoryTool({ user: "alice", op: "forget", scope: "user", id })).toMatchObject({
    outcome: "held",
  });
  expect((await agent.loadContext({ user: "alice" })).user_memory).toMatchObject([
    { content: "allergic to shellfish" },
  ]);
  expect((await agent.recall({ banks: ["user-alice"], query: "allergic" })).block).not.toContain("nuts");
  expect((await owner.listProposals()).proposals).toMatchObject([
    {
      reason: "locked",
      proposed_by: { name: "agent" },
      changes: { value: "allergic to nuts" },
      replaces: [{ value: "allergic to shellfish" }],
    },
    { changes: { is_archived: true }, replaces: [{ fields: { is_archived: false } }] },
  ]);
});

test("nothing pending is recalled until it is accepted, as proposed or as edited, in bulk", async () => {
  const { bank, proposer, pending, decide, recalled } = await withInbox();
  const memories = [
    { key: "a", value: "otter one", tags: ["x"] },
    { value: "otter two" },
    { key: "c", value: "otter three" },
  ];
  const { held } = await proposer.writeMemories({ bank, memories });
  expect((await proposer.writeMemories({ bank, memories })).held).toEqual(held);
  expect(await recalled("otter")).toBe("");

  const [a, b, c] = await pending();
  await decide("accept", { id: a.id }, { id: b.id, value: "otter edited" });
  await decide("reject", { id: c.id });
  expect((await recalled("otter")).match(/otter \w+/g).sort()).toEqual(["otter edited", "otter one"]);
  expect(await proposer.getMemoryByKey({ bank, key: "a" })).toMatchObject({ tags: ["x"] });
  expect(await proposer.getProposal({ bank, id: c.id })).toMatchObject({
    status: "rejected",
    decided_by: { type: "account" },
  });
  expect(await pending()).toEqual([]);

  await expect(decide("accept", { id: c.id })).rejects.toMatchObject({ code: "conflict" });
  await decide("reopen", { id: c.id });
  expect(await pending()).toMatchObject([{ id: c.id }]);
});

test("accepting twice takes effect once, and a stale view changes nothing", async () => {
  const { owner, bank, proposer, pending, decide } = await withInbox();
  await owner.putMemory({ bank, key: "k", value: 1 });
  await proposer.writeMemories({
    bank,
    memories: [
      { key: "new", value: 0 },
      { key: "k", value: 2 },
    ],
  });
  await owner.putMemory({ bank, key: "k", value: 3 });
  const [fresh, stale] = await pending();
  expect(stale).toMatchObject({ is_stale: true, replaces: [{ value: 3, version: 2 }] });
  await expect(decide("accept", { id: fresh.id }, { id: stale.id, if_version: 1 })).rejects.toMatchObject({
    code: "version_conflict",
  });
  expect(await pending()).toHaveLength(2);
  await Promise.all([decide("accept", { id: stale.id }), decide("accept", { id: stale.id })]);
  expect(await owner.getMemoryByKey({ bank, key: "k" })).toMatchObject({ value: 2, version: 3 });
});

test("an accepted delete of a locked memory leaves none of its text, held edits included", async () => {
  const { cairn, owner, bank, agent, pending, decide } = await withInbox();
  const { id } = await owner.putMemory({ bank, key: "numbat", value: "numbat 1", is_locked: true });
  await expect(agent.deleteMemory({ bank, id })).rejects.toMatchObject({ code: "held_for_review" });
  await expect(agent.putMemory({ bank, key: "numbat", value: "numbat 2" })).rejects.toMatchObject({
    code: "held_for_review",
  });
  await decide("accept", ...(await pending()).map(({ id }) => ({ id })));
  expect(await columnsHolding(cairn, "numbat")).toEqual([]);
});

test("a proposed note hides nothing, accepting hides the original, and an edit is a note of its own", async () => {
  const { owner, bank, agent, pending, decide, recalled } = await withInbox();
  const original = await agent.saveNote({ bank, body: "deploy on Friday" });
  const propose = (body) => agent.saveNote({ bank, body, status: "pending", supersedes: [original.id] });
  await propose("deploy never");
  const proposed = await propose("deploy on Munday");
  const [never, monday] = await pending();
  expect(monday).toMatchObject({
    action: "note",
    changes: { value: "deploy on Munday" },
    replaces: [{ value: "deploy on Friday" }],
  });

  await decide("reject", { id: never.id });
  expect((await recalled("deploy")).match(/deploy.*/g)).toEqual(["deploy on Friday"]);
  await decide("accept", { id: monday.id, value: "deploy on Monday" });
  expect((await recalled("deploy")).match(/deploy.*/g)).toEqual(["deploy on Monday"]);
  const { lineage } = await owner.getLineage({ bank, id: proposed.memory_id });
  expect(
    lineage.map((entry) => [entry.excerpt, entry.status, entry.is_superseded, entry.written_by.type]),
  ).toEqual([
    ["deploy on Friday", "accepted", true, "key"],
    ["deploy never", "rejected", false, "key"],
    ["deploy on Munday", "accepted", true, "key"],
    ["deploy on Monday", "accepted", false, "account"],
  ]);
  await expect(owner.updateMemory({ bank, id: original.memory_id, value: "x" })).rejects.toMatchObject({
    code: "conflict",
  });
});

test("a superseded memory comes back when its note goes, or when its key is written anew", async () => {
  const { owner, bank, recalled } = await withInbox();
  const { id } = await owner.putMemory({ bank, key: "city", value: "home is Oslo" });
  const supersede = () => owner.saveNote({ bank, body: "moved away", supersedes: [id] });
  const { memory_id } = await supersede();
  expect(await recalled("home")).toBe("");
  await owner.deleteMemory({ bank, id: memory_id });
  expect(await recalled("home")).toContain("Oslo");
  await supersede();
  await owner.putMemory({ bank, key: "city", value: "home is Lima" });
  expect(await recalled("home")).toContain("Lima");
});

test("an agent cannot get round review through a note", async () => {
  const { owner, bank, agent, proposer, pending, decide, recalled } = await withInbox();
  const locked = await owner.putMemory({ bank, key: "rule", value: "badger rule", is_locked: true });
  const against = await agent.saveNote({ bank, body: "no rule", supersedes: [locked.id] });
  const proposed = await proposer.saveNote({ bank, body: "badger proposal" });
  const rejected = await agent.saveNote({ bank, body: "badger rejected", status: "pending" });
  expect([against.status, proposed.status]).toEqual(["pending", "pending"]);
  expect((await pending()).map(({ reason }) => reason)).toEqual(["locked", "propose_only", "pending_note"]);
  await decide("reject", { id: (await pending())[2].id });

  for (const { id } of [against, proposed, rejected]) {
    await expect(agent.setNoteStatus({ bank, id, status: "accepted" })).rejects.toMatchObject({
      code: "forbidden",
    });
  }
  await expect(
    agent.decideProposals({ bank, decision: "accept", proposals: [{ id: (await pending())[0].id }] }),
  ).rejects.toMatchObject({ code: "forbidden" });
  expect((await recalled("badger")).match(/badger \w+/g)).toEqual(["badger rule"]);
});

test("the inbox shows only the banks that one can write to, and no sensitive memory without the permission", async () => {
  const { owner, bank, newKey } = await withInbox();
  const { agent: proposer } = await newKey({ permissions: ["memory:propose", "memory:sensitive"] });
  await owner.putMemory({ bank, key: "health", value: "private", is_sensitive: true });
  await proposer.writeMemories({
    bank,
    memories: [
      { key: "health", value: "new" },
      { key: "plain", value: 1 },
    ],
  });
  const { agent: reviewer } = await newKey({ permissions: ["memory:read", "memory:review"] });
  expect((await reviewer.listProposals()).proposals).toMatchObject([{ key: "plain" }]);

  const colleague = await freshAccount();
  for (const [role, pending] of [
    ["reader", 0],
    ["writer", 2],
  ] as const) {
    await owner.shareBank({ bank, email: colleague.account.email, role });
    expect(await colleague.owner.countProposals()).toEqual({ pending });
  }
});

test("an agent cannot hide a locked memory by bringing back a note that superseded it", async () => {
  const { owner, bank, agent, recalled } = await withInbox();
  const { id } = await owner.putMemory({ bank, key: "rule", value: "badger rule" });
  const { memory_id } = await agent.saveNote({ bank, body: "no rule", supersedes: [id] });
  await owner.updateMemory({ bank, id: memory_id, is_archived: true });
  await owner.updateMemory({ bank, id, is_locked: true });

  await expect(agent.updateMemory({ bank, id: memory_id, is_archived: false })).rejects.toMatchObject({
    code: "locked",
  });
  expect(await recalled("badger")).toContain("badger rule");
  await owner.updateMemory({ bank, id: memory_id, is_archived: false });
  expect(await recalled("badger")).toBe("");
});

test("a person's rejection of a note outlasts the agent's archiving and retagging it", async () => {
  const { bank, agent, pending, decide, recalled } = await withInbox();
  const note = await agent.saveNote({ bank, body: "badger claim", status: "pending" });
  await decide("reject", { id: (await pending())[0].id });
  await agent.updateMemory({ bank, id: note.memory_id, is_archived: true });
  await agent.updateMemory({ bank, id: note.memory_id, is_archived: false, tags: ["again"] });

  await expect(agent.setNoteStatus({ bank, id: note.id, status: "accepted" })).rejects.toMatchObject({
    code: "forbidden",
  });
  expect(await recalled("badger")).toBe("");
});

test("a new memory can be locked only by someone who may review", async () => {
  const { bank, agent, newKey } = await withInbox();
  const memory = { bank, key: "rule", value: "mine", is_locked: true };
  await expect(agent.putMemory(memory)).rejects.toMatchObject({ code: "forbidden" });
  const { agent: reviewer } = await newKey({ permissions: ["memory:write", "memory:review"] });
  expect(await reviewer.putMemory(memory)).toMatchObject({ is_locked: true, version: 1 });
});
