import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as FirstClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as FirstStdio } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as FirstHttp } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { packagePath } from "@/lib/package";
import { freshBank, serveApi, sharedCairn } from "@/lib/testing";
import { withHelpers } from "@/lib/testing/mcp";
import { task } from "@/lib/testing/plans";
import { runCli } from "@/lib/testing/server-process";

let api;
beforeAll(async () => {
  api = await serveApi(await sharedCairn());
});
afterAll(() => api.close());

const about = { name: "test", version: "1" };
const first = () => new FirstClient(about);
const latest = () => new Client(about, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
const overHttp = (Transport) => (token) =>
  new Transport(new URL(`${api.url}/api/mcp?user=ana&session=s1`), {
    requestInit: { headers: { authorization: `Bearer ${token}` } },
  });
const overStdio = (Transport) => (token) =>
  new Transport({
    command: process.execPath,
    args: [packagePath("dist", "cli.js"), "mcp", "--user", "ana", "--session", "s1"],
    env: { CAIRN_URL: api.url, CAIRN_API_KEY: token },
  });

test.each([
  ["2025-11-25 over HTTP", first, overHttp(FirstHttp)],
  ["2025-11-25 over stdio", first, overStdio(FirstStdio)],
  ["2026-07-28 over HTTP", latest, overHttp(StreamableHTTPClientTransport)],
  ["2026-07-28 over stdio", latest, overStdio(StdioClientTransport)],
])(
  "the official client drives every tool, and each reply fits its schema: %s",
  async (_name, newClient, transport) => {
    const { owner, bank, newKey } = await freshBank();
    await owner.putSession({ user: "ana", session: "s1" });
    const client = newClient();
    await client.connect(transport((await newKey()).token));
    onTestFinished(() => client.close());

    // Once it has listed the tools, the client validates every result.
    const mcp = withHelpers(client);
    const uncalled = new Set(await mcp.toolNames());
    const bare = (name, args = {}) => mcp.call(name, args).finally(() => uncalled.delete(name));
    const call = (name, args = {}) => bare(name, { bank, ...args });

    expect((await bare("list_banks")).banks).toContainEqual(expect.objectContaining({ id: bank }));
    await call("write_memory", { key: "city", value: "Oslo" });
    await call("write_memory", {
      key: "city",
      value: ["Lima", null],
      metadata: { recording: { provider: "url", ref: "https://example.com/a" } },
    });
    expect(await call("read_memory", { key: "city" })).toMatchObject({
      value: ["Lima", null],
      memory_at: expect.stringMatching(/Z$/),
    });
    expect(await call("search_memory", { search: "lima" })).toMatchObject([{ key: "city" }]);
    expect(await call("get_memory_history", { key: "city" })).toMatchObject([{ value: "Oslo" }]);
    expect((await call("get_memory_context")).total_items).toBe(1);
    expect((await call("archive_memories", { keys: ["city"] })).archived_count).toBe(1);
    expect((await call("promote_memory", { key: "city" })).tier).toBe("working");
    await call("consolidate_memories", {
      memory_keys: ["city"],
      parent_key: "places",
      summary: "Places",
      archive_children: false,
    });
    expect((await call("get_memory_tree")).tree).toMatchObject([
      { key: "places", children: [{ key: "city" }] },
    ]);
    expect(await call("delete_memory", { key: "places" })).toEqual({ success: true });
    expect(await call("remember", { content: "We deploy on Tuesdays" })).toMatchObject({
      key: expect.any(String),
      saved: true,
      banks: ["notes"],
    });
    expect((await bare("recall", { query: "when do we deploy" })).memories[0]).toEqual({
      bank: "notes",
      key: expect.any(String),
      date: expect.stringMatching(/^\d{4}-\d\d-\d\d$/),
      text: "We deploy on Tuesdays",
    });

    const plan = { plan_key: "p" };
    await call("create_task_graph", { ...plan, plan_summary: "Ship", tasks: [task("a"), task("b")] });
    await call("add_tasks", { ...plan, tasks: [task("c")] });
    await call("add_dependency", { key: "p/b", depends_on: "p/a" });
    expect((await call("list_blocked_tasks", { key: "p/a" })).total).toBe(1);
    await call("remove_dependency", { key: "p/b", depends_on: "p/a" });
    await call("remove_task", { key: "p/c" });
    expect((await call("list_ready_tasks", plan)).tasks).toHaveLength(2);
    const claim = async () => (await call("claim_task", plan)).task.claim_id;
    await call("release_task", { key: "p/a", claim_id: await claim() });
    const held = { key: "p/a", claim_id: await claim() };
    await call("renew_claim", held);
    expect((await call("get_task_graph", plan)).tasks[0]).toMatchObject({
      status: "running",
      worker: "agent",
    });
    await call("finish_task", { ...held, result: 42 });
    expect(
      (await call("update_task_status", { key: "p/b", status: "completed" })).parent_auto_completed,
    ).toBe(true);
    expect((await call("list_plans")).plans).toMatchObject([{ status: "completed" }]);

    await bare("memory", { op: "record", scope: "context", key: null, id: null, content: "Prefers tea" });
    expect((await bare("load_context")).block).toContain("Prefers tea");
    await call("save_note", { body: "Retry on 503" });
    expect((await call("list_notes")).notes).toHaveLength(1);
    await owner.createThread({ bank, title: "Chat" });
    const [thread] = (await call("list_threads")).threads;
    expect((await call("read_thread", { thread_id: thread.id })).messages).toEqual([]);
    expect([...uncalled]).toEqual([]);

    const { contents } = await client.readResource({ uri: `playbook://${bank}/memory` });
    expect(JSON.parse(contents[0].text).map(({ key }) => key)).toContain("city");
  },
);

test("the bridge answers every line, also when the call cannot succeed", async () => {
  const { bank, newKey } = await freshBank();
  const { token } = await newKey();
  const huge =
    '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"write_memory","arguments":{"key":"n","value":12345678901234567890}}}';
  const replyTo = async (line, env = {}) =>
    JSON.parse(
      (await runCli(["mcp", "--bank", bank], { CAIRN_URL: api.url, CAIRN_API_KEY: token, ...env }, line))
        .stdout,
    );

  expect((await replyTo(huge)).result).toMatchObject({
    isError: true,
    content: [{ text: expect.stringMatching(/cannot be kept exactly/) }],
  });
  expect(await replyTo("nonsense")).toMatchObject({ id: null, error: { code: -32700 } });
  expect(await replyTo(huge, { CAIRN_API_KEY: "wrong" })).toMatchObject({
    id: 1,
    error: { message: expect.stringMatching(/key is not known/) },
  });

  const stopped = await serveApi(await sharedCairn());
  await stopped.close();
  expect((await replyTo(huge, { CAIRN_URL: stopped.url })).error.message).toMatch(/Cannot reach Cairn/);
});
