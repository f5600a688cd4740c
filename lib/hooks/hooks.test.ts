import { once } from "node:events";
import { appendFileSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { packagePath } from "@/lib/package";
import { freshAccount, serveApi, sharedCairn } from "@/lib/testing";
import { scratchMachine } from "@/lib/testing/coding-agents";
import { withHelpers } from "@/lib/testing/mcp";
import { tempFolder } from "@/lib/testing/storage";

const bank = "project-shop";
const LESSON = "Run the payment tests with STRIPE_MOCK=1, or they hang";
const prompt = "Why do the payment tests hang?";

let api: Awaited<ReturnType<typeof serveApi>>;
beforeAll(async () => {
  api = await serveApi(await sharedCairn());
});
afterAll(() => api.close());

/** Connects through a proxy that can be `down`, `silent`, or `losing` the server's replies. */
async function connected(client: string) {
  const network = { state: "up" };
  const proxy = createServer((incoming, outgoing) => {
    const { state } = network;
    if (state === "down") return incoming.socket.destroy();
    if (state === "silent") return;
    const { method, headers } = incoming;
    incoming.pipe(
      request(api.url + incoming.url, { method, headers }, (reply) =>
        state === "losing"
          ? outgoing.destroy()
          : reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
      ),
    );
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => void proxy.close().closeAllConnections());

  const { owner, newKey } = await freshAccount();
  const { token } = await newKey({ permissions: ["full"] });
  const machine = scratchMachine(await tempFolder(), {
    url: `http://127.0.0.1:${proxy.address().port}`,
    token,
  });
  expect(await machine.cairn(`connect ${client} --yes`)).toMatchObject({ code: 0 });
  await owner.putPrimer({ bank, key: "rules", content: "Never deploy on Fridays" });

  const valuesIn = async (name) =>
    (await owner.listMemories({ bank: name })).memories.map(({ value }) => value);
  async function tools(cwd = machine.repo) {
    const mcp = new Client({ name: "test", version: "1" });
    const { command, args } = JSON.parse(readFileSync(join(machine.home, ".claude.json"), "utf8")).mcpServers
      .cairn;
    await mcp.connect(new StdioClientTransport({ command, args, cwd, env: { PATH: "/nowhere" } }));
    onTestFinished(() => mcp.close());
    return withHelpers(mcp);
  }
  const hook = (event, fields?, env?) => machine.hook(client, event, fields, env);
  return {
    ...machine,
    owner,
    network,
    tools,
    valuesIn,
    hook,
    turns: () => valuesIn(`conversations-of-${bank}`),
  };
}

const contextOf = (output) => output.hookSpecificOutput?.additionalContext ?? output.additional_context ?? "";

test.each([
  [
    "codex",
    "SessionStart",
    "UserPromptSubmit",
    ["Stop", "last_assistant_message"],
    ["SessionStart", { source: "compact" }],
  ],
  [
    "gemini",
    "SessionStart",
    "BeforeAgent",
    ["AfterAgent", "prompt_response"],
    ["PreCompress", { trigger: "manual" }],
  ],
  ["cursor", "sessionStart", "beforeSubmitPrompt", ["afterAgentResponse", "text"], ["preCompact", {}]],
] as const)(
  "%s opens, recalls once, captures, and opens again after compaction",
  async (client, start, ask, end, compact) => {
    const { owner, hook, turns, cairn, home } = await connected(client);
    expect(contextOf(await hook(start, { source: "startup" }))).toMatch(/Fridays.*remember/s);
    await owner.putMemory({ bank, key: "tests", value: LESSON });
    const transcript_path = join(home, "transcript");
    const first = await hook(ask, { prompt, transcript_path });
    const context = expect.stringContaining(LESSON);
    expect(first).toEqual(
      client === "cursor"
        ? { continue: true, additional_context: context }
        : { hookSpecificOutput: { hookEventName: ask, additionalContext: context } },
    );
    expect(contextOf(await hook(ask, { prompt: `<hook_context>Fridays</hook_context>\n\n${prompt}` }))).toBe(
      "",
    );
    expect(await hook(end[0], { [end[1]]: "A webhook never answers." })).toEqual({});
    expect(await turns()).toEqual([`User: ${prompt}\n\nAssistant: A webhook never answers.`]);

    const after = contextOf(await hook(...compact)) + contextOf(await hook(ask, { prompt }));
    expect(after).toMatch(/Fridays.*STRIPE_MOCK.*webhook/s);
    if (client !== "gemini") return;
    expect(
      contextOf(await hook("PreCompress", { trigger: "auto" })) + contextOf(await hook(ask, { prompt })),
    ).toBe("");
    appendFileSync(transcript_path, '{"content":[{"text":"<state_snapshot>…"}]}\n');
    expect(contextOf(await hook(ask, { prompt, transcript_path }))).toContain("Fridays");

    await cairn("connect gemini --yes --no-capture");
    await hook(end[0], { prompt, [end[1]]: "Off the record." });
    expect(await turns()).toHaveLength(1);
  },
);

test("the tools save into the conversation's run, follow a worktree's branch, and exist only where connected", async () => {
  const { owner, hook, tools, git, repo, home } = await connected("claude-code");
  const tree = join(repo, "..", "tree");
  git("worktree", "add", "-b", "cart", tree);
  expect(contextOf(await hook("SessionStart", { cwd: tree, session_id: "in-tree" }))).toContain(
    "branch:cart",
  );
  const agent = await tools(tree);
  await agent.call("remember", { content: LESSON, tags: ["branch:cart"] });
  expect(JSON.stringify(await agent.attempt("recall", { query: prompt }))).toContain("STRIPE_MOCK");
  expect(await hook("UserPromptSubmit", { prompt })).toEqual({});
  expect(contextOf(await hook("UserPromptSubmit", { prompt, cwd: tree }))).toContain(LESSON);
  expect((await owner.rollBack({ bank, run_id: "in-tree" })).changed).toHaveLength(1);

  expect(await (await tools(home)).toolNames()).toEqual([]);
  expect(await hook("SessionStart", { cwd: home })).toEqual({});
  expect(await hook("SessionStart", { agent_id: "subagent" })).toEqual({});
  expect(await hook("SessionStart", {}, { CURSOR_VERSION: "2" })).toEqual({});
});

test("with the server away the person is told once, and what waited is sent once", async () => {
  const { hook, tools, network, turns, valuesIn } = await connected("claude-code");
  network.state = "down";
  expect(await hook("SessionStart")).toEqual({ systemMessage: expect.stringContaining("cairn serve") });
  const agent = await tools();
  expect(await agent.toolNames()).toContain("remember");
  expect(await hook("UserPromptSubmit", { prompt })).toEqual({});
  expect(await hook("Stop", { last_assistant_message: "A webhook." })).toEqual({});
  expect(await agent.attempt("remember", { content: LESSON })).toMatchObject({ isError: false });
  expect(await agent.attempt("recall", { query: prompt })).toMatchObject({ isError: true });
  for (const state of ["losing", "silent"]) {
    network.state = state;
    expect(await hook("UserPromptSubmit", { prompt })).toEqual({});
  }

  network.state = "up";
  expect(contextOf(await hook("SessionStart", { session_id: "two" }))).toContain(LESSON);
  expect(await turns()).toEqual([`User: ${prompt}\n\nAssistant: A webhook.`]);
  expect((await valuesIn(bank)).filter((value) => value === LESSON)).toHaveLength(1);
});

test("the hook loads only Node's own modules", () => {
  const loaded = [
    ...readFileSync(packagePath("dist", "hook.cjs"), "utf8").matchAll(/(?:require|import)\("(.*?)"\)/g),
  ];
  expect(new Set(loaded.map(([, name]) => name))).toEqual(
    new Set(["node:fs", "node:path", "node:http", "node:https"]),
  );
});
