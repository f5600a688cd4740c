import { afterAll, expect, test } from "vitest";
import { freshBank, serveApi } from "@/lib/testing";

const { cairn, owner, bank, newKey } = await freshBank();
const { token } = await newKey();
const api = await serveApi(cairn);
afterAll(api.close);

const MIB = 2 ** 20;
const REST = `/api/v1/banks/${bank}`;
const HINDSIGHT = `/v1/default/banks/${bank}`;
const PLAYBOOK = `/api/playbooks/${bank}`;

const nested = (depth: number): unknown => (depth === 0 ? 1 : [nested(depth - 1)]);
const many = (count: number, item: unknown) => Array(count).fill(item);
const tasks = (count: number) =>
  Array.from({ length: count }, (_, n) => ({ key: `t${n}`, description: "x" }));
const plan = (planned: unknown[]) => ({ plan_key: "plan", plan_summary: "x", tasks: planned });
const post = (path: string, body: unknown) => api.request("POST", path, { token, body });

/** Calls a tool as MCP and as a plain operation, which are two routes with a body reader each. */
async function expectToolRefusal(name: string, args: object, status: number, message: RegExp) {
  const call = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } };
  expect((await post(`/api/mcp/${bank}`, call)).body.result).toMatchObject({
    isError: true,
    content: [{ text: expect.stringMatching(message) }],
  });
  expect(await post(`${PLAYBOOK}/operations/${name}`, args)).toMatchObject(refusal(status, message));
}

function refusal(status: number, message: RegExp) {
  return { status, body: { error: expect.stringMatching(message) } };
}

test.each([
  ["key", { key: "k".repeat(513), value: 1 }, 400, /key is longer than 512 characters/],
  ["value", { key: "k", value: "x".repeat(MIB + 1) }, 413, /1048577 bytes, and the limit is 1048576/],
  ["nesting", { key: "k", value: nested(65) }, 400, /nested more than 64 levels/],
  ["tags", { key: "k", value: 1, tags: many(65, "t") }, 400, /tags.*64/],
])("every route that writes holds the limit on %s", async (_, memory, status, message) => {
  const { key, ...body } = memory;
  expect(await post(`${REST}/memories`, { memories: [memory] })).toMatchObject(refusal(status, message));
  expect(await api.request("PUT", `${PLAYBOOK}/memory/${key}`, { token, body })).toMatchObject(
    refusal(status, message),
  );
  await expectToolRefusal("write_memory", memory, status, message);
  expect((await owner.listMemories({ bank })).memories).toEqual([]);
});

test("every route that recalls or searches holds the limit on a query", async () => {
  const query = "é".repeat(16_385);
  const tooLong = /(32770 bytes, and the limit is|longer than) 32768/;
  expect(await post("/api/v1/recall", { banks: [bank], query })).toMatchObject(refusal(413, tooLong));
  expect(await post(`${HINDSIGHT}/memories/recall`, { query })).toMatchObject(refusal(413, tooLong));
  await expectToolRefusal("recall", { query }, 413, tooLong);
  await expectToolRefusal("search_memory", { search: query }, 413, tooLong);
  expect((await post("/api/v1/recall", { banks: [bank], query: query.slice(1) })).status).toBe(200);
});

test("a batch holds 1,000 memories, and a plan 1,000 tasks", async () => {
  expect(await post(`${REST}/memories`, { memories: many(1_001, { value: 1 }) })).toMatchObject(
    refusal(400, /memories.*1000/),
  );
  expect(await post(`${HINDSIGHT}/memories`, { items: many(1_001, { content: "x" }) })).toMatchObject(
    refusal(400, /items.*1000/),
  );
  expect(await post(`${REST}/plans`, plan(tasks(1_001)))).toMatchObject(refusal(413, /the limit is 1000/));
  await expectToolRefusal("create_task_graph", plan(tasks(1_001)), 413, /the limit is 1000/);
});

test.each(
  [
    ["POST", `${REST}/memories`],
    ["PUT", `${PLAYBOOK}/memory/k`],
    ["POST", `${PLAYBOOK}/operations/write_memory`],
    ["POST", `${HINDSIGHT}/memories`],
    ["POST", `/api/mcp/${bank}`],
  ].map(([method, path]) => ({ method: method!, path: path!, route: path!.replace(bank, "{bank}") })),
)("$route holds the limit on a request", async ({ method, path }) => {
  const { status, body } = await api.request(method, path, { token, body: " ".repeat(16 * MIB + 1) });
  expect([status, body.error.message ?? body.error]).toEqual([
    413,
    "The request is larger than 16777216 bytes. Send it in parts.",
  ]);
});

const badEntries = Object.fromEntries(many(50, 0).map((_, n) => [`k${n}`, n]));

// A report on each of the millions of items that fit in a request would take gigabytes.
test.each([
  ["tasks[2]", `${REST}/plans`, plan([...tasks(2), ...many(50, 1)])],
  ["tasks[0].depends_on[0]", `${REST}/plans`, plan([{ ...tasks(1)[0], depends_on: many(50, "") }])],
  ["include_tiers[0]", `${REST}/tools/get_memory_context`, { include_tiers: many(50, "hot") }],
  ["signals.k0", "/api/v1/recall", { banks: [bank], query: "x", signals: badEntries }],
  ["checks[0]", `${REST}/checks`, { checks: many(50, 1) }],
  ["items[0]", `${HINDSIGHT}/memories`, { items: many(50, 1) }],
  ["items[0].tags[0]", `${HINDSIGHT}/memories`, { items: [{ content: "x", tags: many(50, 1) }] }],
  ["items[0].metadata.k0", `${HINDSIGHT}/memories`, { items: [{ content: "x", metadata: badEntries }] }],
])("checking a long list stops at its first fault, %s", async (field, path, sent) => {
  const { status, body } = await post(path, sent);
  expect(status).toBe(path.startsWith(HINDSIGHT) ? 422 : 400);
  expect(body.error.startsWith(`${field}: `)).toBe(true);
  expect(body.error.split(field.slice(0, 5))).toHaveLength(2);
});

test("tag groups are counted before they are parsed", async () => {
  const recall = (tag_groups: unknown[]) => post(`${HINDSIGHT}/memories/recall`, { query: "x", tag_groups });
  expect(await recall([{ not: { or: many(999, {}) } }])).toMatchObject({
    status: 422,
    body: { error: "tag_groups must hold at most 1000 groups." },
  });
  expect((await recall([{ not: { or: many(998, { tags: ["a"] }) } }])).status).toBe(200);
});

test("a large body is parsed only for a caller with a valid key", async () => {
  const body = "{".padEnd(MIB + 1);
  for (const [method, path] of [
    ["POST", `/api/mcp/${bank}`],
    ["PUT", `${PLAYBOOK}/memory/k`],
  ] as const) {
    const statusWith = async (token?: string) => (await api.request(method, path, { token, body })).status;
    expect([await statusWith(), await statusWith("wrong"), await statusWith(token)]).toEqual([401, 401, 400]);
  }
});

test("a value of more items than it may have bytes is refused by name, and its neighbours are counted apart", async () => {
  const memories = [{ value: 1 }, { value: many(MIB + 1, 0) }];
  expect(await post(`${REST}/memories`, { memories })).toMatchObject(
    refusal(413, /^memories\[1\]\.value is larger than the limit of 1048576 bytes/),
  );
  const withinLimit = many(3, { value: many(400_000, 0) });
  expect((await post("/api/v1/banks/roomy/memories", { memories: withinLimit })).status).toBe(200);
});

test("a public bank is searched without a key, but not with a large body", async () => {
  const open = await owner.createBank({ name: "open", public: true });
  const search = (padding: number) =>
    api.request("POST", `/api/v1/banks/${open.id}/tools/search_memory`, {
      body: JSON.stringify({ search: "tea" }) + " ".repeat(padding),
    });
  expect([(await search(0)).status, (await search(MIB)).status]).toEqual([200, 401]);
});
