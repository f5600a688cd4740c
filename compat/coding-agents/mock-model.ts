import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

/** What the model does in a turn: it may first call Cairn's `remember`, and then it answers. */
export interface Script {
  remember?: string;
  answer: string;
}

/** One reply: a call of `remember` with these arguments, or the text. */
type Move = { call: { content: string } } | { say: string };

const CALL_ID = "call_remember_1";
const HAS_RESULT = /"tool_result"|"function_call_output"|"functionResponse"/;

function anthropicEvents(move: Move): object[] {
  const usage = { input_tokens: 10, output_tokens: 10 };
  const [content_block, delta] =
    "call" in move
      ? [
          { type: "tool_use", id: CALL_ID, name: "mcp__cairn__remember", input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(move.call) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text: move.say },
        ];
  const id = `msg_${crypto.randomUUID()}`;
  return [
    { type: "message_start", message: { id, role: "assistant", model: "mock", content: [], usage } },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: "call" in move ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

function openaiEvents(move: Move): object[] {
  const item =
    "call" in move
      ? {
          type: "function_call",
          call_id: CALL_ID,
          namespace: "mcp__cairn",
          name: "remember",
          arguments: JSON.stringify(move.call),
        }
      : { type: "message", role: "assistant", content: [{ type: "output_text", text: move.say }] };
  const response = { id: `resp_${crypto.randomUUID()}` };
  return [
    { type: "response.created", response },
    { type: "response.output_item.done", item },
    { type: "response.completed", response },
  ];
}

function geminiEvents(move: Move): object[] {
  const part =
    "call" in move ? { functionCall: { name: "mcp_cairn_remember", args: move.call } } : { text: move.say };
  return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
}

const DIALECTS: [RegExp, (move: Move) => object[]][] = [
  [/^\/v1\/messages(\?|$)/, anthropicEvents],
  [/^\/v1\/responses$/, openaiEvents],
  [/:streamGenerateContent/, geminiEvents],
];

/** A model on loopback that speaks the three clients' protocols, follows a script and keeps what it was sent. */
export async function startMockModel() {
  let script: Script = { answer: "" };
  let requests: string[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const events = DIALECTS.find(([path]) => path.test(request.url ?? ""))?.[1];
    if (!events) return void response.writeHead(404).end("{}");
    requests.push(body);
    const content = HAS_RESULT.test(body) ? undefined : script.remember;
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of events(content ? { call: { content } } : { say: script.answer }))
      response.write(`${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    response.end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Gives the list that the next conversation's requests are added to. */
    follow(next: Script): string[] {
      script = next;
      requests = [];
      return requests;
    },
    close(): void {
      server.closeAllConnections();
      server.close();
    },
  };
}
