import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { readModelSettings } from "@/lib/core/kernel/settings/models";
import { freshAccount, serveApi, sharedCairn } from "@/lib/testing";
import { startMockModels } from "@/lib/testing/mock-model-service";
import { transferClient } from "@/lib/testing/transfer";
import { isApiPath } from "../api";

let api: Awaited<ReturnType<typeof serveApi>>;
beforeAll(async () => {
  api = await serveApi(await sharedCairn());
});
afterAll(() => api.close());

function mem0(token) {
  const send = (method, path, body?) =>
    api.request(method, path, { body, headers: { authorization: `Token ${token}` } });
  async function ok(method, path, body?) {
    const reply = await send(method, path, body);
    expect(reply.status, JSON.stringify(reply.body)).toBe(200);
    return reply.body;
  }
  const add = (messages, options) => ok("POST", "/v3/memories/add/", { messages, ...options });
  const texts = ({ results }) => results.map(({ memory }) => memory);
  return {
    send,
    ok,
    add,
    addOne: async (text, options) => (await add(text, options)).results[0].id,
    list: async (filters, more = {}) => texts(await ok("POST", "/v3/memories/", { filters, ...more })).sort(),
    search: async (query, filters, more = {}) =>
      texts(await ok("POST", "/v3/memories/search/", { query, filters, ...more })),
  };
}

async function setUp(keyOptions = {}) {
  const fixture = await freshAccount();
  const key = await fixture.newKey(keyOptions);
  return { ...fixture, key, ...mem0(key.token) };
}

const CHAT = [
  { role: "system", content: "Be brief" },
  { role: "user", content: [{ type: "text", text: "I live in Oslo" }] },
  { role: "assistant", content: "Noted" },
];
const ada = { user_id: "ada" };

test("the server hands these routes to the API, which names those that it lacks", async () => {
  const { send, ok, account } = await setUp();
  expect(["/v1/ping/", "/v2/entities/user/a/", "/v3/memories/"].every(isApiPath)).toBe(true);
  expect(JSON.stringify(await ok("GET", "/v1/ping/"))).not.toContain(account.email);
  expect(await mem0("wrong").send("GET", "/v1/ping/")).toMatchObject({ status: 401 });
  expect(await send("POST", "/v1/feedback/", {})).toMatchObject({
    status: 501,
    body: { detail: expect.stringContaining("Mem0") },
  });
});

test("with no LLM, infer keeps the user's own messages once, and says so", async () => {
  const { add, ok, list, owner } = await setUp();
  const added = await add(CHAT, { ...ada, custom_instructions: "Only food" });
  expect(added).toMatchObject({
    status: "SUCCEEDED",
    message: expect.stringMatching(/no LLM.*user's own messages/),
    results: [{ event: "ADD", memory: "I live in Oslo", user_id: "ada" }],
    warnings: ["custom_instructions has no effect in Cairn."],
  });
  expect((await ok("GET", `/v1/event/${added.event_id}/`)).results).toEqual(added.results);

  const again = await add(CHAT, ada);
  expect(again.results).toMatchObject([{ event: "NOOP", id: added.results[0].id }]);
  expect(await ok("GET", `/v1/event/${again.event_id}/`)).toMatchObject({ status: "SUCCEEDED", results: [] });

  const { id } = added.results[0];
  await owner.updateMemory({ bank: "user-ada", id, value: "Lives in Lima", is_locked: true });
  await add(CHAT, ada);
  expect(await list(ada)).toEqual(["Lives in Lima"]);

  await add(CHAT, { filters: { user_id: 7 }, infer: false });
  expect(await list({ user_id: "7" })).toEqual(["I live in Oslo", "Noted"]);
});

test("with an LLM, infer keeps its facts, or the user's own messages if it fails", async () => {
  const mock = await startMockModels();
  const { cairn, add } = await setUp();
  cairn.settings.models.llm = readModelSettings({ CAIRN_LLM: mock.url, CAIRN_LLM_MODEL: "m" }).llm;
  onTestFinished(() => {
    cairn.settings.models.llm = undefined;
    cairn.resources.delete("models.chat");
    return mock.close();
  });

  mock.chat = () => JSON.stringify({ facts: [{ text: "Lives in Oslo", sources: [1] }] });
  expect((await add(CHAT, ada)).results).toMatchObject([{ memory: "Lives in Oslo" }]);
  mock.intercept = () => ({ status: 401 });
  expect(await add(CHAT, ada)).toMatchObject({
    message: expect.stringMatching(/answered 401.*user's own messages/),
    results: [{ memory: "I live in Oslo" }],
  });
});

test("ids choose users and sessions, and filters select what Mem0's do", async () => {
  const { add, addOne, list, search, owner, ok } = await setUp();
  const first = await addOne("tea a", {
    ...ada,
    metadata: { n: 1, kind: "Drink" },
    timestamp: 1_700_000_000,
  });
  await add("tea b", { ...ada, run_id: "r1", agent_id: "bot", metadata: { n: 5 } });
  await add("tea c", { user_id: "bob", agent_id: "bot" });
  await add("tea d", { agent_id: "bot", app_id: "shop", run_id: "r2" });
  await owner.updateMemory({ bank: "user-ada", id: first, tags: ["food"] });
  expect(await owner.loadContext({ user: "ada", session: "r1" })).toMatchObject({
    user_memory: [{ content: "tea a" }],
    context_memory: [{ content: "tea b" }],
  });

  for (const [filters, expected] of [
    [ada, "ab"],
    [{ AND: [ada, { run_id: "r1" }] }, "b"],
    [{ ...ada, run_id: "other" }, ""],
    [{ ...ada, run_id: "*" }, "b"],
    [{ ...ada, agent_id: { ne: "bot" } }, "a"],
    [{ run_id: { in: ["r1", "r2"] } }, "bd"],
    [{ agent_id: "bot" }, "d"],
    [{ app_id: "shop" }, "d"],
    [{ OR: [ada, { agent_id: "bot" }] }, "abd"],
    [{ user_id: "*" }, "abc"],
    [{ user_id: "*", NOT: [ada] }, "c"],
    [{ user_id: "nobody" }, ""],
    [{ ...ada, metadata: { n: 1 } }, "a"],
    [{ ...ada, metadata: { n: { gt: 2 } } }, "b"],
    [{ ...ada, metadata: { kind: { icontains: "drink" } } }, "a"],
    [{ ...ada, created_at: { gte: "2023-11-14", lt: "2024-01-01T00:00:00Z" } }, "a"],
    [{ ...ada, categories: { contains: "foo" } }, "a"],
    [{ ...ada, keywords: { icontains: "A B" } }, "b"],
    [{ ...ada, memory_ids: [first] }, "a"],
  ]) {
    const letters = (texts) =>
      texts
        .map((text) => text.at(-1))
        .sort()
        .join("");
    const found = [letters(await list(filters)), letters(await search("tea", filters))];
    expect(found, JSON.stringify(filters)).toEqual([expected, expected]);
  }
  expect(await list(ada, { end_date: "2023-11-14" })).toEqual(["tea a"]);
  expect(await search("tea", ada, { metadata: { n: 5 } })).toEqual(["tea b"]);
  expect(await ok("POST", "/v3/memories/?page=1&page_size=1", { filters: ada })).toMatchObject({
    count: 2,
    next: expect.stringContaining("page=2"),
    previous: null,
    results: [{ memory: "tea b", run_id: "r1", agent_id: "bot", metadata: { n: 5 }, categories: [] }],
  });
  const { results } = await ok("GET", "/v1/entities/");
  expect(results.map(({ id, total_memories }) => `${id} ${total_memories}`).join()).toBe(
    "agent:bot 3,app:shop 1,run:r1 1,run:r2 1,user:ada 2,user:bob 1",
  );
});

test("a filter that is not supported is refused by name", async () => {
  const { send, add, list } = await setUp();
  await add("tea", ada);
  for (const [body, named] of [
    [{}, "user_id"],
    [{ filters: { NOT: [ada] } }, "user_id"],
    [{ filters: { user_id: null } }, "filters.user_id"],
    [{ filters: { ...ada, colour: "red" } }, "filters.colour"],
    [{ filters: { AND: [{ user_id: { like: "a" } }] } }, "filters.AND[0].user_id.like"],
    [{ filters: { ...ada, OR: [] } }, "filters.OR"],
    [{ filters: { ...ada, metadata: { a: { b: 1 } } } }, "filters.metadata.a.b"],
    [{ filters: { ...ada, created_at: { gt: "soon" } } }, "filters.created_at.gt"],
    [{ filters: ada, show_expired: true }, "show_expired"],
    [{ filters: ada, colour: "red" }, "colour"],
  ]) {
    for (const [path, more] of [["/v3/memories/"], ["/v3/memories/search/", { query: "tea" }]])
      expect(await send("POST", path, { ...body, ...more })).toMatchObject({
        status: 400,
        body: { detail: expect.stringContaining(named) },
      });
  }
  for (const query of ["", "user_id=", "user_id=ada&colour=red", "user_id=ada&filters=[object Object]"])
    expect((await send("DELETE", `/v1/memories/?${query}`)).status).toBe(400);
  expect((await send("POST", "/v3/memories/add/", { messages: "tea" })).status).toBe(400);
  expect(await list(ada)).toEqual(["tea"]);
});

test("changes have history, respect locks and roll back", async () => {
  const { addOne, ok, send, list, owner, key } = await setUp({ protect_history: true });
  const id = await addOne("Oslo", { ...ada, agent_id: "bot", expiration_date: "2099-01-31" });
  const path = `/v1/memories/${id}/`;
  expect(await ok("PUT", path, { text: "Lima", metadata: { a: 1 } })).toMatchObject({
    memory: "Lima",
    agent_id: "bot",
    metadata: { a: 1 },
    expiration_date: "2099-01-31",
  });
  await ok("DELETE", path);
  expect((await send("GET", path)).status).toBe(404);
  expect(await ok("GET", `${path}history/`)).toMatchObject([
    { event: "ADD", old_memory: null, new_memory: "Oslo" },
    { event: "UPDATE", old_memory: "Oslo", new_memory: "Lima" },
    { event: "DELETE", old_memory: "Lima", new_memory: null },
  ]);

  await owner.putMemory({ bank: "user-bob", key: "pet", value: "A cat" });
  const locked = await owner.putMemory({ bank: "user-bob", key: "nuts", value: "No nuts", is_locked: true });
  expect((await send("PUT", `/v1/memories/${locked.id}/`, { text: "Nuts" })).status).toBe(409);
  expect((await ok("DELETE", "/v2/entities/user/bob/")).message).toMatch(/1 memory.*1 more wait/);
  expect(await list({ user_id: "bob" })).toEqual(["No nuts"]);
  await owner.rollBack({ bank: "user-bob", key_id: key.id });
  expect(await list({ user_id: "bob" })).toEqual(["A cat", "No nuts"]);
});

test("another account, or a key for another user, reaches nothing", async () => {
  const { add, list, newKey, ok, owner } = await setUp();
  const { results, event_id } = await add("tea", { ...ada, run_id: "r" });
  for (const other of [await setUp(), mem0((await newKey({ user: "bob" })).token)]) {
    const path = `/v1/memories/${results[0].id}/`;
    for (const [method, to, body] of [
      ["GET", path],
      ["GET", `${path}history/`],
      ["PUT", path, { text: "x" }],
      ["DELETE", path],
      ["GET", `/v1/event/${event_id}/`],
      ["DELETE", "/v2/entities/user/ada/"],
    ])
      expect((await other.send(method, to, body)).status).toBe(404);
    await other.ok("DELETE", "/v1/memories/?user_id=*");
    await other.ok("DELETE", "/v2/entities/run/r/");
    expect([await other.search("tea", { user_id: "*" }), await other.list({ run_id: "r" })]).toEqual([
      [],
      [],
    ]);
    expect((await other.ok("GET", "/v1/entities/")).count).toBe(0);
  }
  expect(await list(ada)).toEqual(["tea"]);
  await ok("DELETE", "/v2/entities/user/ada/");
  await expect(owner.getUser({ user: "ada" })).rejects.toMatchObject({ status: 404 });
});

test("a search covers more runs than one recall has banks", async () => {
  const { add, search } = await setUp();
  for (let run = 0; run < 203; run++) await add(`Ticket number${run}`, { ...ada, run_id: `r${run}` });
  const wanted = ["number0", "number101", "number202"];
  expect((await search(wanted.join(" "), ada, { top_k: 3 })).sort()).toEqual(
    wanted.map((word) => `Ticket ${word}`),
  );
});

test("an imported memory answers to the id that Mem0 gave it", async () => {
  const { cairn, account, ok, list } = await setUp();
  const id = randomUUID();
  const file = JSON.stringify({ results: [{ id, memory: "tea", ...ada, agent_id: "bot" }] });
  await transferClient(cairn, { type: "account", id: account.id }, "mem0").load(file);
  expect(await ok("GET", `/v1/memories/${id}/`)).toMatchObject({ memory: "tea", ...ada, agent_id: "bot" });
  expect(await list({ ...ada, agent_id: "bot" })).toEqual(["tea"]);
});
