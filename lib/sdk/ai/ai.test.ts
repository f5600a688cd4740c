import { generateText, simulateReadableStream, stepCountIs, streamText, wrapLanguageModel } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { expect, test } from "vitest";
import { freshAccount } from "@/lib/testing";
import { createTaskMemory } from "..";
import { memoryMiddleware, memoryTools } from ".";

const bank = "project-shop";
const prompt = "Which port does staging use?";
const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
const reply = (unified, ...content) => ({ content, finishReason: { unified }, usage, warnings: [] });
const sent = (call) => JSON.stringify(call.prompt.findLast((message) => message.role === "user"));

async function setUp(mock) {
  const { owner } = await freshAccount();
  await owner.putMemory({ bank, key: "port", value: "Staging uses port 8443." });
  const memory = createTaskMemory({ client: owner, timeoutMs: 60_000 });
  const scope = memory.scope({ bank, retain: "on-complete" });
  async function retained() {
    await memory.flush();
    return (await owner.listMemories({ bank, tags: ["source:run"] })).memories.map(({ value }) => value);
  }
  return { scope, retained, model: wrapLanguageModel({ model: mock, middleware: memoryMiddleware(scope) }) };
}

test("a tool loop sees one frozen block, and the next call sees what it remembered", async () => {
  const input = JSON.stringify({ content: "Staging moves to port 9000 soon." });
  const replies = [
    reply("tool-calls", { type: "tool-call", toolCallId: "1", toolName: "remember", input }),
    reply("stop", { type: "text", text: "It is 8443." }),
    reply("length", { type: "text", text: "It i" }),
  ];
  const mock = new MockLanguageModelV3({ doGenerate: async () => replies.shift() });
  const { scope, model, retained } = await setUp(mock);

  const result = await generateText({ model, prompt, tools: memoryTools(scope), stopWhen: stepCountIs(3) });
  expect(result.steps[0].toolResults[0].output).toMatchObject({
    saved: true,
    banks: [bank],
  });
  await generateText({ model, prompt });

  const [first, second, next] = mock.doGenerateCalls.map(sent);
  expect(first).toMatch(/<memory_context>.*8443.*Which port/);
  expect(second).toBe(first);
  expect(next).toContain("9000");
  expect(await retained()).toEqual([expect.stringContaining("It is 8443.")]);
});

test("a streamed answer passes through and is retained whole", async () => {
  const chunks = [
    { type: "text-start", id: "t" },
    { type: "text-delta", id: "t", delta: "It is " },
    { type: "text-delta", id: "t", delta: "8443." },
    { type: "text-end", id: "t" },
    { type: "finish", finishReason: { unified: "stop" }, usage },
  ];
  const mock = new MockLanguageModelV3({
    doStream: async () => ({ stream: simulateReadableStream({ chunks }) }),
  });
  const { model, retained } = await setUp(mock);

  expect(await streamText({ model, prompt }).text).toBe("It is 8443.");
  expect(sent(mock.doStreamCalls[0])).toContain("Staging uses port 8443.");
  expect(await retained()).toEqual([expect.stringContaining("It is 8443.")]);
});
