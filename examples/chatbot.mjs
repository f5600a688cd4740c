// A chatbot that remembers its user from one conversation to the next. Each run is a new conversation:
//   CAIRN_API_KEY=... node examples/chatbot.mjs "I'm allergic to peanuts."
//   CAIRN_API_KEY=... node examples/chatbot.mjs "What am I allergic to?"
//   CAIRN_API_KEY=... node examples/chatbot.mjs "Forget about the peanuts."
import { randomUUID } from "node:crypto";
import { generateText, stepCountIs, wrapLanguageModel } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { userMemory } from "cairn-memory/ai";

// Stands in for a model such as `openai("gpt-5")`. It reads out its memory, and calls the tool when told to forget.
const standIn = new MockLanguageModelV3({
  async doGenerate({ prompt }) {
    const parts = prompt.findLast(({ role }) => role === "user").content.map(({ text }) => text);
    const facts = [...parts[0].matchAll(/^- \[user id=(\w+)\] (.*?)(?: \(the user's words.*)?$/gm)];
    const topic = /^forget .*?(\w+)\W*$/i.exec(parts.at(-1))?.[1];
    const id = topic && facts.find(([, , text]) => text.includes(topic))?.[1];
    if (id) {
      const input = JSON.stringify({ op: "forget", scope: "user", id });
      return reply("tool-calls", { type: "tool-call", toolCallId: "1", toolName: "memory", input });
    }
    const known = facts.map(([, , text]) => text).join(" ");
    return reply("stop", {
      type: "text",
      text: known ? `You told me: ${known}` : "I know nothing about you from before.",
    });
  },
});

function reply(unified, part) {
  return {
    content: [part],
    finishReason: { unified },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  };
}

const prompt = process.argv.slice(2).join(" ") || "I'm allergic to peanuts.";
const { middleware, tools } = userMemory({ user: "example", session: randomUUID() });
const model = wrapLanguageModel({ model: standIn, middleware });
const { text } = await generateText({ model, tools, prompt, stopWhen: stepCountIs(5) });
console.log(text);
