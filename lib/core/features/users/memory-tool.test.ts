import { describe, expect, test } from "vitest";
import { freshAccount, serveApi } from "@/lib/testing";

async function inSession() {
  const fixture = await freshAccount();
  const { agent } = await fixture.newKey();
  const who = { user: "alice", session: "s1" };
  const session = await agent.putSession(who);
  const call = (args, client = agent) =>
    client.callMemoryTool({ ...who, op: "record", scope: "user", ...args });
  const contents = async () =>
    (await agent.loadContext({ ...who, preview: true })).user_memory.map((fact) => fact.content);
  return { ...fixture, agent, who, session, call, contents };
}

describe("record", () => {
  test("the same fact again is no duplicate, even when sent many times at once", async () => {
    const { call, contents } = await inSession();
    const replies = await Promise.all(Array.from({ length: 10 }, () => call({ content: "likes tea" })));
    expect(replies.filter(({ outcome }) => outcome === "recorded")).toHaveLength(1);
    expect(new Set(replies.map(({ id }) => id)).size).toBe(1);
    expect(replies[0].fact).toMatchObject({ user: "alice", key: null, content: "likes tea" });
    expect(await contents()).toEqual(["likes tea"]);
  });

  test("a key in use is replaced, and the old content goes to history", async () => {
    const { call, owner, contents } = await inSession();
    const first = await call({ key: "city", content: "lives in Oslo" });
    expect(await call({ key: "city", content: "lives in Lima" })).toMatchObject({
      outcome: "replaced",
      id: first.id,
    });
    expect(await contents()).toEqual(["lives in Lima"]);
    const { versions } = await owner.listVersions({ bank: "user-alice", id: first.id });
    expect(versions.map(({ value }) => value)).toEqual(["lives in Oslo"]);
  });

  test("text that Postgres refuses is repaired, and the reply says so", async () => {
    const { call } = await inSession();
    const reply = await call({ key: "k\0", content: "a\0b \ud83d" });
    expect(reply.fact).toMatchObject({ key: "k\uFFFD", content: "a\uFFFDb \uFFFD" });
    expect(reply.warnings).toHaveLength(2);
  });

  test("a deleted session is not brought back by a late write", async () => {
    const { call, agent, who } = await inSession();
    await agent.deleteSession(who);
    await expect(call({ scope: "context", content: "late" })).rejects.toMatchObject({ code: "not_found" });
    expect((await agent.listSessions({ user: "alice" })).sessions).toEqual([]);
  });
});

test("update keeps the id and creation time, and a miss tells the model what to do", async () => {
  const { call } = await inSession();
  const { fact } = await call({ key: "diet", content: "vegan" });
  const updated = await call({ op: "update", id: fact.id, key: null, content: "vegetarian" });
  expect(updated.fact).toMatchObject({
    id: fact.id,
    key: "diet",
    content: "vegetarian",
    created_at: fact.created_at,
  });

  for (const target of [{ key: "food" }, { id: "not-an-id" }]) {
    await expect(call({ op: "update", content: "x", ...target })).rejects.toMatchObject({
      code: "not_found",
      message: expect.stringMatching(/Use op "record".*Keys in use: "diet"/),
    });
  }
});

test("a forgotten fact is archived, so a person can bring it back", async () => {
  const { call, owner, contents } = await inSession();
  const { id } = await call({ key: "pet", content: "has a cat" });
  await call({ op: "forget", key: "pet" });
  expect(await contents()).toEqual([]);
  expect((await owner.recall({ banks: ["user-alice"], query: "cat" })).results).toEqual([]);
  await owner.updateMemory({ bank: "user-alice", id, is_archived: false });
  expect(await contents()).toEqual(["has a cat"]);
});

test.each([
  [{ content: null }, "content"],
  [{ content: "  " }, "content"],
  [{ op: "update", content: "x" }, "key or id"],
  [{ op: "forget", key: "" }, "key or id"],
  [{ op: "remember", content: "x" }, "op"],
  [{ scope: "context", session: null, content: "x" }, "session"],
])("%j is refused, naming %s", async (args, field) => {
  const { call, contents } = await inSession();
  await expect(call(args)).rejects.toMatchObject({
    code: "invalid_input",
    message: expect.stringContaining(field),
  });
  expect(await contents()).toEqual([]);
});

test("each operation is allowed, denied or held by the key's policy, and every call is traced", async () => {
  const { call, owner, newKey, who, contents } = await inSession();
  const { agent: careful } = await newKey({
    name: "careful",
    tool_policy: { update: "review", forget: "deny" },
  });
  const { agent: reader } = await newKey({ name: "reader", permissions: ["memory:read"] });

  await call({ key: "city", content: "Oslo" }, careful);
  const held = await call({ op: "update", key: "city", content: "Lima" }, careful);
  expect(held).toMatchObject({ outcome: "held", fact: null, message: expect.stringContaining("review") });
  await expect(call({ op: "forget", key: "city" }, careful)).rejects.toMatchObject({ code: "forbidden" });
  await expect(call({ content: "x" }, reader)).rejects.toMatchObject({ code: "forbidden" });
  await expect(call({ op: "erase" })).rejects.toMatchObject({ code: "invalid_input" });
  expect(await contents()).toEqual(["Oslo"]);
  await careful.loadContext(who);

  const { steps } = await owner.listTraceSteps(who);
  expect(steps.reverse()).toMatchObject([
    { op: "record", outcome: "recorded", key: "city", excerpt: "Oslo", actor: { name: "careful" } },
    { op: "update", outcome: "held", proposal_id: held.proposal_id },
    { op: "forget", outcome: "refused", code: "forbidden" },
    { op: "record", outcome: "refused", code: "forbidden", actor: { name: "reader" } },
    { op: null, outcome: "refused", code: "invalid_input" },
    { type: "recall", included: 1, left_out: 0 },
  ]);
});

test("no other route gets round the tool policy", async () => {
  const { call, newKey, contents } = await inSession();
  const { agent } = await newKey({ tool_policy: { update: "review", forget: "deny" } });
  const { id } = await call({ key: "city", content: "Oslo" }, agent);
  const bank = "user-alice";

  expect(await call({ key: "city", content: "Lima" }, agent)).toMatchObject({ outcome: "held" });
  await expect(agent.putMemory({ bank, key: "city", value: "Rome" })).rejects.toMatchObject({
    code: "held_for_review",
  });
  expect(await agent.saveNote({ bank, body: "Bern", supersedes: [id] })).toMatchObject({ status: "pending" });
  const drops = [
    () => agent.deleteMemory({ bank, id }),
    () => agent.updateMemory({ bank, id, is_archived: true }),
    () => agent.updateMemory({ bank, id, ttl_ms: 1 }),
    () => agent.eraseUser({ user: "alice" }),
  ];
  for (const drop of drops) await expect(drop()).rejects.toMatchObject({ code: "forbidden" });
  expect(await contents()).toEqual(["Oslo"]);

  await agent.putMemory({ bank: "project-x", key: "k", value: 1 });
  expect(await agent.deleteMemoryByKey({ bank: "project-x", key: "k" })).toMatchObject({ deleted: 1 });
});

test("a key bound to one user reaches no other, by name, id or session", async () => {
  const { owner, newKey, call, session } = await inSession();
  const { id } = await call({ key: "secret", content: "alice's" });
  const { agent: bob } = await newKey({ user: "bob" });
  await bob.putSession({ user: "bob", session: "s1" });

  const attempts = [
    () => bob.loadContext({ user: "alice" }),
    () => bob.loadContext({ user: "nobody" }),
    () => bob.callMemoryTool({ user: "alice", op: "record", scope: "user", content: "x" }),
    () => bob.callMemoryTool({ user: "bob", op: "update", scope: "user", id, content: "x" }),
    () => bob.putSession({ user: "carol", session: "s1" }),
    () => bob.deleteSession({ user: "alice", session: "s1" }),
    () => bob.exportUser({ user: "alice" }),
    () => bob.eraseUser({ user: "alice" }),
    () => bob.listThreads({ bank: session.bank_id }),
  ];
  for (const attempt of attempts) await expect(attempt()).rejects.toMatchObject({ code: "not_found" });
  expect((await bob.listUsers()).users.map(({ user }) => user)).toEqual(["bob"]);
  expect((await owner.listUsers()).users).toMatchObject([
    { user: "alice", facts: 1, sessions: 1 },
    { user: "bob", facts: 0 },
  ]);
  expect((await owner.listUsers({ search: "LIC" })).users).toHaveLength(1);
});

test("keeping a fact moves it to the user, where it outlives the session", async () => {
  const { call, owner, who } = await inSession();
  await call({ key: "seat", content: "window" });
  const { id } = await call({ scope: "context", key: "seat", content: "aisle" });
  expect(await owner.keepForUser({ ...who, id })).toMatchObject({
    fact: { key: "seat", content: "aisle" },
    replaced_version: 1,
  });
  expect((await owner.loadContext(who)).context_memory).toEqual([]);
  await owner.deleteSession(who);
  expect((await owner.loadContext({ user: "alice" })).user_memory).toMatchObject([{ content: "aisle" }]);
});

test("the routes carry any name, and MCP binds the user and session outside the model's reach", async () => {
  const { cairn, newKey } = await freshAccount();
  const { token } = await newKey();
  const api = await serveApi(cairn);
  const [user, session] = ["a/b %ü", "s?1"].map(encodeURIComponent);
  expect((await api.request("PUT", `/api/v1/users/${user}/sessions/${session}`, { token })).status).toBe(200);

  const rpc = async (method, params) => {
    const body = { jsonrpc: "2.0", id: 1, method, params };
    const headers = { accept: "application/json, text/event-stream" };
    return (await api.request("POST", `/api/mcp?user=${user}&session=${session}`, { token, body, headers }))
      .body.result;
  };
  const tool = (await rpc("tools/list", {})).tools.find(({ name }) => name === "memory");
  expect(Object.keys(tool.inputSchema.properties)).toEqual(["op", "scope", "key", "id", "content"]);
  const args = { op: "record", scope: "context", key: null, id: null, content: "via MCP" };
  expect((await rpc("tools/call", { name: "memory", arguments: args })).isError).toBeFalsy();
  expect((await rpc("tools/call", { name: "memory", arguments: { ...args, user: "other" } })).isError).toBe(
    true,
  );

  const { body } = await api.request("GET", `/api/v1/users/${user}/context?session=${session}`, { token });
  expect(body.context_memory).toMatchObject([{ user: "a/b %ü", session: "s?1", content: "via MCP" }]);
  await api.close();
});

test("a key that may not forget cannot make an archived fact expire", async () => {
  const { owner, newKey } = await freshAccount();
  const fact = { bank: "user-alice", key: "diet" };
  await owner.putMemory({ ...fact, value: "vegetarian", is_archived: true });
  const { agent } = await newKey({ tool_policy: { forget: "deny" } });
  await expect(agent.putMemory({ ...fact, ttl_ms: 1 })).rejects.toMatchObject({ code: "forbidden" });
  expect(await owner.getMemoryByKey(fact)).toMatchObject({ expires_at: null });
});
