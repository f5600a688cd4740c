import { expect, test } from "vitest";
import { freshAccount, serveApi } from "@/lib/testing";
import { drainJobs } from "@/lib/testing/drain-jobs";
import { columnsHolding } from "@/lib/testing/find-text";

/** Puts a marker everywhere that a bank can hold text. */
async function scatter({ cairn, owner, newKey }, { user, session, scope, bank }, marker) {
  const { agent } = await newKey();
  const call = (args, options?) =>
    agent.callMemoryTool({ user, session, scope, op: "record", ...args }, options);
  const { id } = await call(
    { key: `about ${marker}`, content: `Met Doctor ${marker} in Oslo` },
    { idempotencyKey: `once-${scope}` },
  );
  await call({ op: "update", id, content: `Met Doctor ${marker} in Lima` });
  await call({ key: "second", content: `${marker} again` });
  await call({ op: "update", key: `missing ${marker}`, content: marker }).catch(() => {});
  await owner.consolidateMemories({
    bank,
    memory_keys: [`about ${marker}`, "second"],
    parent_key: "both",
    summary: `All about ${marker}`,
  });
  await owner.putMemory({
    bank,
    key: "locked",
    value: "a person's",
    is_locked: true,
    tags: [marker],
    metadata: { marker },
  });
  await call({ key: "locked", content: `held ${marker}` });
  await agent.saveNote({ bank, body: `note ${marker}`, status: "pending" });
  const thread = await agent.createThread({ bank, title: marker });
  const messages = [1, 2, 3, 4].map((turn) => ({
    role: "user",
    content: `I prefer ${marker} number ${turn}.`,
  }));
  await agent.saveMessages({ bank, thread_id: thread.id, messages });
  await owner.runRetention({ bank, processor: "summarizer" });
  await drainJobs(cairn);
  await owner.runRetention({ bank });
  await owner.putMemory({ bank: "project-shared", key: "other", value: "unrelated doctor" });
  await agent.recall({ banks: [bank, "project-shared"], query: `doctor ${marker}` });
  await agent.loadContext({ user, session });
}

test("a deleted session's text is in no column of any table, and the user's own stays", async () => {
  const fixture = await freshAccount();
  const { cairn, owner } = fixture;
  const who = { user: "alice", session: "s1" };
  const { bank_id } = await owner.putSession(who);
  await owner.callMemoryTool({ ...who, op: "record", scope: "user", content: "likes tea" });
  await scatter(fixture, { ...who, scope: "context", bank: bank_id }, "okapi4410");
  expect(await columnsHolding(cairn, "okapi4410")).toEqual(
    expect.arrayContaining([
      "public.memory_versions.value",
      "public.messages.content_json",
      "public.proposals.changes",
      "public.traces.query",
      "public.postings.term",
    ]),
  );

  const counted = await owner.deleteSession({ ...who, dry_run: true });
  expect(counted.deleted).toMatchObject({ sessions: 1, memories: 5, threads: 1, messages: 3, proposals: 2 });
  expect((await owner.deleteSession(who)).deleted).toEqual(counted.deleted);
  expect(await columnsHolding(cairn, "okapi")).toEqual([]);
  expect((await owner.loadContext({ user: "alice" })).user_memory).toMatchObject([{ content: "likes tea" }]);
});

test("an erased user's text is in no version, summary, trace, job or export", async () => {
  const fixture = await freshAccount();
  const { cairn, owner } = fixture;
  const who = { user: "alice", session: "s1" };
  const { bank_id } = await owner.putSession(who);
  await scatter(fixture, { ...who, scope: "user", bank: "user-alice" }, "pangolin-7731");
  await scatter(fixture, { ...who, scope: "context", bank: bank_id }, "pangolin-7731");
  const exported = await owner.exportUser({ user: "alice" });
  for (const part of [exported.user_memory, exported.sessions[0]]) {
    for (const table of ["memories", "versions", "messages", "proposals"])
      expect(JSON.stringify(part[table])).toContain("pangolin-7731");
  }

  await owner.eraseUser({ user: "alice" });
  expect(await columnsHolding(cairn, "pangolin")).toEqual([]);
  const { jobs } = await owner.listJobs();
  expect(jobs.filter(({ bank_name }) => bank_name !== "project-shared")).toEqual([]);
  await expect(owner.exportUser({ user: "alice" })).rejects.toMatchObject({ code: "not_found" });
});

test("erasing takes exactly the user named, and an empty name is refused", async () => {
  const { cairn, owner, newKey } = await freshAccount();
  for (const user of ["u1", "u10", "U1"])
    await owner.callMemoryTool({ user, op: "record", scope: "user", content: user });
  await owner.eraseUser({ user: "u1" });
  for (const user of ["", " "])
    await expect(owner.eraseUser({ user })).rejects.toMatchObject({ code: "invalid_input" });
  for (const user of ["%", "u_", "u1"])
    await expect(owner.eraseUser({ user })).rejects.toMatchObject({ code: "not_found" });

  const api = await serveApi(cairn);
  const { token } = await newKey({ permissions: ["full"] });
  for (const path of ["/users/", "/users", "/users/%20", "/users/u10/sessions/", "/users//sessions/s"]) {
    expect([400, 404, 405]).toContain((await api.request("DELETE", `/api/v1${path}`, { token })).status);
  }
  await api.close();
  expect((await owner.listUsers()).users).toMatchObject([
    { user: "U1", facts: 1 },
    { user: "u10", facts: 1 },
  ]);
});

test("an agent cannot get round a lock by erasing the user", async () => {
  const { owner, newKey } = await freshAccount();
  await owner.putMemory({ bank: "user-alice", key: "allergy", value: "shellfish", is_locked: true });
  await expect((await newKey()).agent.eraseUser({ user: "alice" })).rejects.toMatchObject({ code: "locked" });
});

test("nor by deleting the session that holds it, or that session's user", async () => {
  const { owner, newKey } = await freshAccount();
  const who = { user: "alice", session: "s1" };
  const { bank_id: bank } = await owner.putSession(who);
  await owner.putSession({ user: "alice", session: "s2" });
  await owner.putMemory({ bank, key: "budget", value: 100, is_locked: true });

  const { agent } = await newKey();
  await expect(agent.deleteSession(who)).rejects.toMatchObject({ code: "locked" });
  await expect(agent.eraseUser({ user: "alice" })).rejects.toMatchObject({ code: "locked" });
  expect((await agent.deleteSession({ user: "alice", session: "s2" })).deleted.sessions).toBe(1);

  const manager = await newKey({ permissions: ["memory:write", "bank:manage"] });
  expect((await manager.agent.deleteSession(who)).deleted.memories).toBe(1);
});

test("writes and loads that race a delete either finish before it or find the session gone", async () => {
  const { cairn, owner } = await freshAccount();
  const who = { user: "alice", session: "s1" };
  await owner.putSession(who);
  const requests = Array.from({ length: 15 }, (_, index) => {
    if (index === 7) return owner.deleteSession(who);
    return index % 2
      ? owner.loadContext(who)
      : owner.callMemoryTool({ ...who, op: "record", scope: "context", content: `tapir ${index}` });
  });
  const refusals = (await Promise.allSettled(requests)).flatMap((result) =>
    result.status === "rejected" ? [result.reason.code] : [],
  );
  expect(refusals.filter((code) => code !== "not_found")).toEqual([]);
  expect(await columnsHolding(cairn, "tapir")).toEqual([]);
});
