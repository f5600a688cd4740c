import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

interface MockBody {
  input?: string[];
  query?: string;
  documents?: string[];
  messages?: { role: string; content: string }[];
}

export interface MockRequest {
  path: string;
  authorization: string | undefined;
  body: MockBody;
}

export interface MockReply {
  status: number;
  body?: unknown;
  headers?: Record<string, string>;
}

/** An OpenAI-compatible service on loopback, for tests. Assign to a member to change how it answers. */
export interface MockModels {
  url: string;
  requests: MockRequest[];
  embed(text: string): number[];
  rerank(query: string, text: string): number;
  chat(messages: { role: string; content: string }[]): string;
  /** Runs first. It can delay a request, or answer in the service's place. */
  intercept(request: MockRequest): MockReply | undefined | Promise<MockReply | undefined>;
  close(): Promise<void>;
}

function answer(mock: MockModels, { path, body }: MockRequest): unknown {
  const { input = [], query = "", documents = [], messages = [] } = body;
  if (path.endsWith("/embeddings"))
    return { data: input.map((text, index) => ({ index, embedding: mock.embed(text) })) };
  if (path.endsWith("/rerank")) {
    return {
      results: documents.map((text, index) => ({ index, relevance_score: mock.rerank(query, text) })),
    };
  }
  return {
    choices: [{ finish_reason: "stop", message: { role: "assistant", content: mock.chat(messages) } }],
  };
}

export async function startMockModels(): Promise<MockModels> {
  const server = createServer(async (incoming, response) => {
    const body = (await json(incoming).catch(() => ({}))) as MockBody;
    const request = { path: incoming.url ?? "", authorization: incoming.headers.authorization, body };
    mock.requests.push(request);
    const reply = (await mock.intercept(request)) ?? { status: 200, body: answer(mock, request) };
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
    response.end(JSON.stringify(reply.body ?? {}));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const mock: MockModels = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests: [],
    embed: () => [1, 0],
    rerank: () => 0,
    chat: () => "",
    intercept: () => undefined,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
  return mock;
}
