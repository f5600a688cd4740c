// The MCP server that a client starts. It passes tool calls on with the repository's key, its branch and the
// conversation, and answers the rest itself, so that a client that starts while Cairn is away still has the tools.
import { join } from "node:path";
import { currentBranch, findCheckout } from "./checkout";
import type { Link } from "./connections";
import { activeConversation } from "./conversation";
import { readJson, writeText } from "./files";
import { queue } from "./outbox";
import { type Post, post, ServerProblem } from "./server";

const PROTOCOL_VERSIONS = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
const WAIT_MS = { list: 1500, call: 8000 };
const METHOD_NOT_FOUND = -32601;
const NOT_CONNECTED = 'This repository is not connected to Cairn. Run "cairn connect" in it.';

interface Message {
  id?: string | number;
  method?: string;
  params?: {
    protocolVersion?: string;
    name?: string;
    arguments?: { tags?: unknown };
    _meta?: { "x-codex-turn-metadata"?: { session_id?: string } };
  };
}

type Answer = { result: object } | { error: { code: number; message: string } };

function endpoint({ bank }: Link, branch?: string): string {
  return `/api/mcp/${bank.id}?tools=core${branch ? `&branch=${encodeURIComponent(branch)}` : ""}`;
}

/** The server's list, or the last one that it gave. */
export async function listTools(link: Link): Promise<object> {
  const path = join(link.folder, "tools.json");
  const request = { path: endpoint(link), body: '{"jsonrpc":"2.0","id":1,"method":"tools/list"}' };
  const listed = await post(link, request, Date.now() + WAIT_MS.list).then(
    (text) => JSON.parse(text).result,
    () => undefined,
  );
  if (listed) writeText(path, JSON.stringify(listed));
  return listed ?? readJson(path) ?? { tools: [] };
}

function said(text: string, isError: boolean): Answer {
  return { result: { content: [{ type: "text", text }], isError } };
}

async function callTool(link: Link, { params = {} }: Message): Promise<Answer> {
  const active = activeConversation(link, process.ppid);
  const run = params._meta?.["x-codex-turn-metadata"]?.session_id ?? active?.id;
  // The conversation may have moved into a worktree since this process started.
  const branch = currentBranch(
    (run === active?.id && active?.root && findCheckout(active.root)) || link.checkout,
  );
  const request: Post = {
    path: endpoint(link, branch),
    body: JSON.stringify({
      jsonrpc: "2.0",
      id: 1,
      method: "tools/call",
      params: { name: params.name, arguments: params.arguments },
    }),
    headers: {
      "idempotency-key": crypto.randomUUID(),
      ...(run && { "x-cairn-run": encodeURIComponent(run) }),
    },
  };
  try {
    return JSON.parse(await post(link, request, Date.now() + WAIT_MS.call));
  } catch (error) {
    if (!(error instanceof ServerProblem)) throw error;
    const mayPass = error.trouble === "down" || error.trouble === "slow";
    if (!mayPass || params.name !== "remember") return said(`${error.message} Go on without it.`, true);
    queue(link, { call: request });
    return said(
      `${error.message} This is kept here and will be saved once it is back. Do not send it again.`,
      false,
    );
  }
}

async function answer(link: Link | undefined, message: Message): Promise<Answer> {
  switch (message.method) {
    case "initialize": {
      const protocolVersion = PROTOCOL_VERSIONS.find((known) => known === message.params?.protocolVersion);
      return {
        result: {
          protocolVersion: protocolVersion ?? PROTOCOL_VERSIONS[0],
          capabilities: { tools: {}, prompts: {} },
          serverInfo: { name: "cairn", version: "1" },
        },
      };
    }
    case "ping":
      return { result: {} };
    case "tools/list":
      return { result: link ? await listTools(link) : { tools: [] } };
    // Gemini reports a server that offers nothing as broken. A prompt costs the model no room.
    case "prompts/list":
      return { result: { prompts: link ? [] : [{ name: "connect-cairn", description: NOT_CONNECTED }] } };
    case "prompts/get":
      return {
        result: {
          messages: [{ role: "user", content: { type: "text", text: `Tell me this: ${NOT_CONNECTED}` } }],
        },
      };
    case "tools/call":
      return link ? callTool(link, message) : said(NOT_CONNECTED, true);
    default:
      return { error: { code: METHOD_NOT_FOUND, message: "There is no such method." } };
  }
}

/** Serves standard input and output until the input ends. The connection is read afresh for each message. */
export async function serveMcp(findLink: () => Link | undefined): Promise<void> {
  async function reply(line: string): Promise<void> {
    const message: Message = JSON.parse(line);
    if (message.id === undefined || message.method === undefined) return;
    const answered = await answer(findLink(), message).catch((error) => said(String(error), true));
    process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", ...answered, id: message.id })}\n`);
  }
  let partial = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const lines = (partial + chunk).split("\n");
    partial = lines.pop() ?? "";
    for (const line of lines.filter((text) => text.trim() !== ""))
      reply(line).catch((error) => console.error(`cairn: ${error}`));
  }
}
