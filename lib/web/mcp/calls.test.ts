import { afterAll, beforeAll, expect, test } from "vitest";
import { freshBank, serveApi, sharedCairn } from "@/lib/testing";
import { mcpClient } from "@/lib/testing/mcp";
import { fitResult } from "./fit-result";

let api;
beforeAll(async () => {
  api = await serveApi(await sharedCairn());
});
afterAll(() => api.close());

async function connected(keyInput = {}) {
  const fixture = await freshBank();
  const { token } = await fixture.newKey(keyInput);
  return { ...fixture, token, mcp: await mcpClient(`${api.url}/api/mcp/${fixture.bank}?user=ana`, token) };
}

test("every schema is one that clients accept, and annotations tell the truth", async () => {
  const { tools } = await (await connected()).mcp.client.listTools();
  for (const { name, description, inputSchema, outputSchema } of tools) {
    expect(description.length, name).toBeGreaterThan(20);
    expect(inputSchema.type).toBe("object");
    expect(Object.keys(inputSchema).filter((keyword) => /^(one|any|all)Of$/.test(keyword))).toEqual([]);
    expect(
      Object.keys(inputSchema.properties).filter((field) => ["bank", "user", "session"].includes(field)),
    ).toEqual([]);
    JSON.stringify([inputSchema, outputSchema], (_keyword, schema) => {
      if (schema?.type === "array") expect(schema, name).toHaveProperty("items");
      return schema;
    });
    expect(JSON.stringify(inputSchema), name).not.toContain("$ref");
  }
  const named = (name) => tools.find((tool) => tool.name === name);
  expect(named("write_memory").inputSchema.required).toEqual(["key", "value"]);
  expect(named("recall").annotations).toMatchObject({ readOnlyHint: true, destructiveHint: false });
  expect(named("delete_memory").annotations).toMatchObject({ readOnlyHint: false, destructiveHint: true });
});

test("a bad call is a tool error that says how to fix it, and stores nothing", async () => {
  const { mcp, owner, bank } = await connected();
  const write = (args) => mcp.call("write_memory", args);
  await expect(write({})).rejects.toThrow(/key is required\. value is required/);
  await expect(write({ key: "a", value: 1, tier: "hot" })).rejects.toThrow(
    /tier.*working.*contextual.*longterm/,
  );
  await expect(write({ key: "a", value: 1, tag: "x" })).rejects.toThrow(
    /no argument "tag".*Optional: .*tags/,
  );
  await expect(write({ key: "a", value: 1, bank: "elsewhere" })).rejects.toThrow(/fixed to one bank/);
  await expect(mcp.call("search_memory", { offset: 1e30 })).rejects.toThrow(/offset/);
  await expect(mcp.call("search_memory", { before: "2026-03-01T00:00:00" })).rejects.toThrow(/before.*zone/);
  await expect(mcp.call("remember", { content: "x", tags: ["branch:two words"] })).rejects.toThrow(/branch:/);
  await expect(mcp.call("load_context", { user: "bob" })).rejects.toThrow(/no argument "user"/);
  await expect(mcp.call("save_memory")).rejects.toThrow(/no tool "save_memory".*write_memory/);
  expect((await owner.countMemories({ bank })).total).toBe(0);
});

test("every advertised field of write_memory is stored", async () => {
  const { mcp, token, bank } = await connected();
  const fields = {
    key: "a/b",
    value: { n: 1 },
    summary: "s",
    description: "d",
    tags: ["t"],
    tier: "longterm",
    priority: 7,
    memory_type: "hierarchical",
    parent_key: "a",
    status: "blocked",
    metadata: { m: 1 },
    memory_at: "2020-01-01T00:00:00.000Z",
    is_archived: true,
  };
  const { inputSchema } = (await mcp.client.listTools()).tools.find((tool) => tool.name === "write_memory");
  expect(Object.keys(inputSchema.properties).sort()).toEqual([...Object.keys(fields), "if_version"].sort());
  await mcp.call("write_memory", { ...fields, if_version: 0 });
  expect((await api.request("GET", `/api/playbooks/${bank}/memory?key=a%2Fb`, { token })).body).toMatchObject(
    fields,
  );

  const read = await mcp.call("read_memory", { key: "a/b" });
  expect(await mcp.call("write_memory", { ...read, value: 2 })).toMatchObject({ ...fields, value: 2 });
});

test("loose arguments are understood, and repaired text is reported", async () => {
  const { mcp, token, bank } = await connected();
  const loose = {
    key: 7,
    value: "a\u0000b",
    tags: '["x"]',
    priority: "80",
    isArchived: "false",
    tier: null,
    metadata: '{"a":1}',
  };
  const { structuredContent } = await mcp.attempt("write_memory", loose);
  expect(structuredContent).toMatchObject({
    key: "7",
    value: "a\uFFFDb",
    tags: ["x"],
    priority: 80,
    metadata: { a: 1 },
  });
  expect(structuredContent.warnings[0]).toMatch(/U\+FFFD/);

  const body = {
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name: "read_memory", arguments: '{"key":"7"}' },
  };
  expect(
    (await api.request("POST", `/api/mcp/${bank}`, { token, body })).body.result.structuredContent.key,
  ).toBe("7");
});

test("a write that is held for review is no failure, and says that it waits", async () => {
  const { mcp, owner, bank } = await connected({ permissions: ["memory:read", "memory:propose"] });
  await mcp.client.listTools();
  expect(await mcp.call("write_memory", { key: "a", value: 1 })).toMatchObject({
    status: "held_for_review",
    message: expect.stringMatching(/waits/),
  });
  const { structuredContent } = await mcp.attempt("remember", { content: "Maybe" });
  expect([structuredContent.saved, structuredContent.notice]).toEqual([
    false,
    expect.stringMatching(/wait in the review inbox/),
  ]);
  expect((await owner.countMemories({ bank })).total).toBe(0);
});

test("large results are shortened and say so, while one memory can be read whole", async () => {
  const { mcp, owner, bank } = await connected();
  const value = "word ".repeat(20_000);
  await owner.writeMemories({
    bank,
    memories: ["a", "b", "c"].map((key) => ({ key, value, tier: "working" })),
  });
  await mcp.client.listTools();
  for (const tool of ["search_memory", "get_memory_context"]) {
    const { content } = await mcp.attempt(tool);
    expect(content[0].text.length).toBeLessThan(40_000);
    expect(content[0].text).toMatch(/"notice":.*read_memory/);
  }
  expect((await mcp.call("read_memory", { key: "a" })).value).toBe(value);
  expect(
    Buffer.byteLength((await mcp.attempt("recall", { query: "word", maxTokens: 300 })).content[0].text),
  ).toBeLessThanOrEqual(300);

  const { data, items } = fitResult(
    { keys: Array.from({ length: 100_000 }, (_, index) => `key-${index}`) },
    20_000,
  );
  expect(JSON.stringify(data).length).toBeLessThan(20_000);
  expect(data.keys).toHaveLength(items);
});
