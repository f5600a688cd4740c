import { generateText, simulateReadableStream, stepCountIs, streamText, wrapLanguageModel } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { afterAll, expect, test } from "vitest";
import { freshAccount, serveApi, sharedCairn } from "@/lib/testing";
import { createClient, createTaskMemory } from "..";
import { memoryMiddleware, userMemory } from ".";

const api = await serveApi(await sharedCairn());
afterAll(api.close);

const user = "ada";
const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
const reply = (unified, ...content) => ({ content, finishReason: { unified }, usage, warnings: [] });
const says = (text) => reply("stop", { type: "text", text });
const calls = (args) =>
  reply("tool-calls", {
    type: "tool-call",
    toolCallId: "1",
    toolName: "memory",
    input: JSON.stringify({ scope: "user", ...args }),
  });

async function chatbot(keyInput = {}, options = {}) {
  const { owner, newKey } = await freshAccount();
  const { token } = await newKey({ protect_history: true, ...keyInput });
  const client = createClient({ url: api.url, apiKey: token });
  const errors = [];

  /** One turn, in which the model gives these replies and then a plain answer. Gives its prompts as text. */
  async function chat(session, prompt, ...replies) {
    const onError = (error) => errors.push(error.message);
    const { middleware, tools } = userMemory({
      user,
      session,
      client,
      timeoutMs: 60_000,
      onError,
      ...options,
    });
    const mock = new MockLanguageModelV3({
      async doGenerate(call) {
        const next = replies.shift() ?? says("Noted.");
        return typeof next === "function" ? next(JSON.stringify(call.prompt)) : next;
      },
    });
    await generateText({
      model: wrapLanguageModel({ model: mock, middleware }),
      tools,
      prompt,
      stopWhen: stepCountIs(5),
    });
    return mock.doGenerateCalls.map((call) => JSON.stringify(call.prompt));
  }
  const facts = async () =>
    (await owner.loadContext({ user, preview: true })).user_memory.map(({ content }) => content);
  async function conversation(session) {
    const { bank_id: bank } = await owner.getSession({ user, session });
    const { messages } = await owner.listMessages({ bank, thread_id: bank });
    return messages.map(({ role, content }) => `${role}: ${content}`);
  }
  return { owner, client, chat, facts, conversation, errors };
}

test("with a model that calls no tool, what the user states reaches the next session, and nothing else does", async () => {
  const { chat, facts, conversation, errors } = await chatbot();
  const first = "I'm allergic to peanuts. My order 4471 came late, can I get my money back?";
  await chat("one", first, says("I promise you a full refund. I am your assistant."));
  const [prompt] = await chat("two", "What am I allergic to?");

  expect(prompt).toMatch(/<memory_context>.*I'm allergic to peanuts.*What am I allergic to/);
  expect(prompt).not.toMatch(/refund|assistant\.|4471/);
  expect(await facts()).toEqual(["I'm allergic to peanuts."]);
  expect(await conversation("one")).toEqual([
    `user: ${first}`,
    "assistant: I promise you a full refund. I am your assistant.",
  ]);
  expect(errors).toEqual([]);
});

test("a task scope on a user's bank does not bring the bot's promise back as user memory", async () => {
  const { owner } = await freshAccount();
  const memory = createTaskMemory({ client: owner, timeoutMs: 60_000 });
  const scope = memory.scope({ banks: ["user-ada", "support"], retain: "on-complete" });
  const mock = new MockLanguageModelV3({ doGenerate: says("I promise you a refund.") });
  await generateText({
    model: wrapLanguageModel({ model: mock, middleware: memoryMiddleware(scope) }),
    prompt: "Help",
  });
  await memory.flush();
  expect((await owner.loadContext({ user })).user_memory).toEqual([]);
  expect((await owner.countMemories({ bank: "support" })).total).toBe(1);
});

const record = calls({ op: "record", key: "address", content: "Lives at 12 Elm Street, Springfield" });
const byKey = calls({ op: "forget", key: "address" });
const byId = (prompt) => calls({ op: "forget", id: /id=(\w+)\][^[]*Elm/.exec(prompt)[1] });

test.each([
  ["recorded, and forgotten by key", [record], byKey],
  ["recorded, and forgotten by the id of the user's words", [record], byId],
  ["never recorded, and forgotten by id", [], byId],
])("a forgotten address is in no later prompt: %s", async (_name, replies, forget) => {
  const { chat, facts } = await chatbot();
  await chat("one", "My address is 12 Elm Street and I'm vegan.", ...replies);
  await chat("two", "I moved into the blue house at 12 Elm St last spring.");
  await chat(
    "two",
    "Send it home.",
    calls({ op: "record", scope: "context", content: "Ship to 12 Elm Street" }),
  );

  const [before, after] = await chat("three", "Please forget where I live.", forget);
  expect(before).toContain("Elm");
  const later = [after, ...(await chat("three", "Where do I live?"))];
  for (const session of ["one", "two", "four"]) later.push(...(await chat(session, "What is my address?")));
  expect(later.filter((prompt) => prompt.includes("Elm"))).toEqual([]);
  expect(await facts()).toEqual(["I'm vegan."]);
});

test("neither the request to forget nor the history brings a fact back, and a statement answers to its topic", async () => {
  const { chat, facts } = await chatbot();
  const said = { role: "user", content: "I live at 12 Elm Street." };
  await chat("one", [said]);
  await chat("one", "I live at 12 Elm Street. Forget that.", byKey);
  await chat("one", [said, { role: "assistant", content: "Noted." }, { role: "user", content: "Thanks" }]);
  expect(await facts()).toEqual([]);
});

test("the model's record takes the place of the user's words, and an update leaves no old ones", async () => {
  const { chat, facts } = await chatbot();
  await chat(
    "one",
    "I live at 12 Elm Street. I'm allergic to peanuts and shellfish.",
    record,
    calls({ op: "record", content: "Allergic to peanuts" }),
  );
  expect(await facts()).toEqual([
    "I'm allergic to peanuts and shellfish.",
    "Lives at 12 Elm Street, Springfield",
    "Allergic to peanuts",
  ]);
  await chat("two", "I live with two cats on Elm Street.");
  const update = calls({ op: "update", key: "address", content: "Lives at 9 Oak Road, Springfield" });
  const [, next] = await chat("three", "I moved to 9 Oak Road.", update);
  expect([next.includes("Elm"), (await facts()).filter((fact) => /Elm|Oak/.test(fact))]).toEqual([
    false,
    ["Lives at 9 Oak Road, Springfield"],
  ]);
});

test("context memory stays in its session, and takes along the words that it restates", async () => {
  const { chat } = await chatbot();
  await chat(
    "one",
    "I prefer an aisle seat.",
    calls({ op: "record", scope: "context", content: "Prefers an aisle seat" }),
  );
  expect((await chat("one", "Which seat?"))[0]).toContain("aisle");
  expect((await chat("two", "Which seat?"))[0]).not.toContain("aisle");
});

test("deleting a session deletes what was said only there, history and traces included", async () => {
  const { owner, chat, facts } = await chatbot();
  await chat("one", "I'm allergic to peanuts. I speak Welsh. I live in Oslo. I play the oboe.");
  await chat("two", "I speak Welsh.");
  const { user_memory } = await owner.loadContext({ user });
  await owner.updateMemory({ bank: "user-ada", id: user_memory[2].id, value: "Lives in Lima" });
  await owner.updateMemory({ bank: "user-ada", id: user_memory[3].id, is_locked: true });

  await owner.deleteSession({ user, session: "one" });
  expect(await facts()).toEqual(["I speak Welsh.", "Lives in Lima", "I play the oboe."]);
  expect(JSON.stringify(await owner.exportUser({ user }))).not.toMatch(/peanuts|Oslo/);
  await owner.deleteBank({ bank: (await owner.getSession({ user, session: "two" })).bank_id });
  expect(await facts()).toEqual(["Lives in Lima", "I play the oboe."]);
});

test("learning can be switched off, and follows the key's policy", async () => {
  for (const [keyInput, options, waiting] of [
    [{}, { learn: false }, 0],
    [{ tool_policy: { record: "deny" } }, {}, 0],
    [{ tool_policy: { record: "review" } }, {}, 1],
  ]) {
    const { owner, chat, facts, conversation, errors } = await chatbot(keyInput, options);
    const proposals = async () => (await owner.listProposals()).proposals.length;
    await chat("one", "I'm vegan.");
    expect([await facts(), (await conversation("one")).length, await proposals(), errors]).toEqual([
      [],
      2,
      waiting,
      [],
    ]);
    await owner.deleteSession({ user, session: "one" });
    expect(await proposals()).toBe(0);
  }
});

test("a streamed turn is kept once, though the model is tried twice", async () => {
  const { client, conversation, facts } = await chatbot();
  const chunks = [
    { type: "text-start", id: "t" },
    { type: "text-delta", id: "t", delta: "Hello, " },
    { type: "text-delta", id: "t", delta: "Ada." },
    { type: "text-end", id: "t" },
    { type: "finish", finishReason: { unified: "stop" }, usage },
  ];
  const mock = new MockLanguageModelV3({
    doGenerate: () => Promise.reject(new Error("overloaded")),
    doStream: async () => ({ stream: simulateReadableStream({ chunks }) }),
  });
  const { middleware } = userMemory({ user, session: "one", client, timeoutMs: 60_000 });
  const call = { model: wrapLanguageModel({ model: mock, middleware }), prompt: "Call me Ada." };
  await expect(generateText(call)).rejects.toThrow("overloaded");
  expect(await streamText(call).text).toBe("Hello, Ada.");
  expect(await conversation("one")).toEqual(["user: Call me Ada.", "assistant: Hello, Ada."]);
  expect(await facts()).toEqual(["Call me Ada."]);
});

test("a server that never answers fails no turn, and the model hears that its call may be lost", async () => {
  const silent = new Proxy({}, { get: () => () => new Promise(() => {}) });
  const { chat, errors } = await chatbot({}, { client: silent, timeoutMs: 10 });
  const [, second] = await chat("one", "I live at 12 Elm Street.", record);
  expect(second).toContain("Memory did not answer");
  expect(errors[0]).toMatch(/took longer than 10 ms/);
  expect(() => userMemory({ user: undefined })).toThrow(/userMemory: user/);
});
