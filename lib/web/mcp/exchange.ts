import {
  createMcpHandler,
  isLegacyRequest,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { CairnError } from "@/lib/contract/errors";
import { isPlainObject, parseJson } from "@/lib/contract/json";
import type { Connection } from "./connection";
import { createServer } from "./server";

const MAX_REFUSED_TEXT = 2_000_000;

export interface Received {
  body: unknown;
  /** Set when the text is JSON that cannot be kept exactly. The call must fail rather than store a rounded number. */
  problem?: CairnError;
}

export function receive(text: string): Received {
  try {
    return { body: withArgumentObject(parseJson(text)) };
  } catch (problem) {
    if (!(problem instanceof CairnError)) throw problem;
    return { body: roughly(text), problem };
  }
}

/** Some clients send `arguments` as null, or as the JSON text that the model wrote. */
function withArgumentObject(message: unknown): unknown {
  if (!isPlainObject(message) || !isPlainObject(message.params) || message.method !== "tools/call")
    return message;
  const sent = message.params.arguments || {};
  const parsed = typeof sent === "string" ? parseJson(sent) : sent;
  if (!isPlainObject(parsed)) throw new CairnError("invalid_input", "arguments must be a JSON object.");
  return { ...message, params: { ...message.params, arguments: parsed } };
}

/** Only the envelope of a refused call, to answer it by its id. */
function roughly(text: string): unknown {
  if (text.length > MAX_REFUSED_TEXT) return undefined;
  try {
    const message: unknown = JSON.parse(text);
    if (!isPlainObject(message) || !isPlainObject(message.params) || message.method !== "tools/call")
      return undefined;
    return { ...message, params: { ...message.params, arguments: {} } };
  } catch {
    return undefined;
  }
}

/** Answers one message with plain JSON, in either generation of the protocol. */
export async function exchange(
  connection: Connection,
  original: Request,
  { body: parsedBody, problem }: Received,
): Promise<Response> {
  // No cookie counts here and no reply is a stream, so these two headers need not be held against a plain client.
  const headers = new Headers(original.headers);
  headers.set("accept", "application/json, text/event-stream");
  headers.set("content-type", "application/json");
  const request = new Request(original.url, { method: "POST", headers });
  const server = createServer(connection, problem);

  if (!(await isLegacyRequest(request, parsedBody))) {
    return createMcpHandler(() => server, { legacy: "reject", maxSubscriptions: 0 }).fetch(request, {
      parsedBody,
    });
  }
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: undefined,
    enableJsonResponse: true,
  });
  await server.connect(transport);
  return transport.handleRequest(request, { parsedBody }).finally(() => server.close());
}
