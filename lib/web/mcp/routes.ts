import { type Context, Hono } from "hono";
import { CairnError } from "@/lib/contract/errors";
import { isPlainObject } from "@/lib/contract/json";
import { noCredential } from "@/lib/core/kernel/access/actor";
import type { Caller } from "@/lib/core/kernel/access/caller";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { failureOf } from "../failure";
import { MAX_KEYLESS_LENGTH, readText } from "../http/body";
import { callerOf } from "../http/caller";
import { errorReply } from "../http/reply";
import { type Connection, type Endpoint, openConnection } from "./connection";
import { serveOperation } from "./operations-route";
import { RPC_CODES } from "./rpc-codes";

const HANDSHAKE = /^(initialize|server\/discover|ping|notifications\/.*)$/;

export function mcpRoutes(cairn: Cairn): Hono {
  return new Hono()
    .all("/api/mcp", (http) => serveMcp(cairn, http, { bankArgument: "bank" }))
    .all("/api/mcp/manage", (http) => serveMcp(cairn, http, { bankArgument: "playbook_id" }))
    .all("/api/mcp/:bank", (http) =>
      serveMcp(cairn, http, { bankArgument: "bank", bank: http.req.param("bank") }),
    )
    .post("/api/playbooks/:guid/operations/:tool", (http) =>
      serveOperation(cairn, http, http.req.param("guid"), http.req.param("tool")),
    );
}

async function serveMcp(cairn: Cairn, http: Context, endpoint: Endpoint): Promise<Response> {
  let id: unknown = null;
  try {
    if (http.req.method !== "POST") {
      throw new CairnError(
        "method_not_allowed",
        "This is an MCP endpoint. POST JSON-RPC to it; it opens no event stream.",
        { allow: "POST" },
      );
    }
    // Loaded at the first call, so that a server with no MCP clients starts without the SDK.
    const { exchange, receive } = await import("./exchange");
    const text = await readText(cairn, http);
    const admitted = text.length > MAX_KEYLESS_LENGTH ? await connect(cairn, http, endpoint) : undefined;
    if (admitted?.actor.type === "anonymous") throw noCredential();
    const received = receive(text);
    if (received.body === undefined) throw received.problem;
    if (isPlainObject(received.body) && ["string", "number"].includes(typeof received.body.id))
      id = received.body.id;

    const connection = admitted ?? (await connect(cairn, http, endpoint));
    if (connection.refusal && !isHandshake(received.body)) throw connection.refusal;
    return await exchange(connection, http.req.raw, received);
  } catch (thrown) {
    const error = failureOf(cairn, http, thrown);
    return errorReply(error, {
      jsonrpc: "2.0",
      id,
      error: { code: rpcCodeOf(error), message: error.message },
    });
  }
}

async function connect(cairn: Cairn, http: Context, endpoint: Endpoint): Promise<Connection> {
  const { user, session, branch, tools = "full" } = http.req.query();
  if (tools !== "core" && tools !== "full")
    throw new CairnError("invalid_input", "tools in the address must be core or full.", {
      fields: ["tools"],
    });
  return openConnection(cairn, await keyCaller(cairn, http), { ...endpoint, user, session, branch, tools });
}

/** A dashboard's cookie is no credential here, so no web page can call tools as the person viewing it. */
async function keyCaller(cairn: Cairn, http: Context): Promise<Caller> {
  const caller = await callerOf(cairn, http.req.raw, "mcp");
  return caller.credential.type === "key" ? caller : { ...caller, credential: { type: "anonymous" } };
}

function isHandshake(message: unknown): boolean {
  return isPlainObject(message) && HANDSHAKE.test(String(message.method));
}

function rpcCodeOf({ code }: CairnError): number {
  if (code === "invalid_input") return RPC_CODES.unreadable;
  return code === "unauthorized" || code === "forbidden" || code === "not_found"
    ? RPC_CODES.denied
    : RPC_CODES.failed;
}
