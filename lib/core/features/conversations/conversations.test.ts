import { expect, test } from "vitest";
import { freshAccount } from "@/lib/testing";
import { drainJobs } from "@/lib/testing/drain-jobs";

const DAY = 86_400_000;
const daysAgo = (days: number) => new Date(Date.now() - days * DAY).toISOString();
const LESSON = "Run the payment tests with STRIPE_MOCK=1, or they hang";

async function project(bank = "project-shop") {
  const fixture = await freshAccount();
  const capture_bank = `conversations-of-${bank}`;
  const { id } = await fixture.owner.createBank({ name: bank });
  await fixture.owner.createBank({ name: capture_bank });
  const { agent } = await fixture.newKey({ banks: [bank, capture_bank], protect_history: true });
  return {
    ...fixture,
    agent,
    bank: id,
    capture_bank,
    ask: (input) => agent.getConversationContext({ bank, capture_bank, conversation: "now", ...input }),
    capture: (input) =>
      agent.captureTurn({ bank: capture_bank, conversation: "then", at: daysAgo(0), ...input }),
    turns: async () => (await fixture.owner.listMemories({ bank: capture_bank })).memories,
  };
}

test("the opening has the primers, a few memories with the raised first, none outdated, and two lines of guidance", async () => {
  const { cairn, owner, bank, ask } = await project();
  await owner.putPrimer({ bank, key: "rules", content: "Never push to production on Fridays" });
  const notes = [
    "Fixtures mention apples",
    "CI caches nothing",
    "Ada reviews migrations",
    "We test with forests",
  ];
  await owner.writeMemories({
    bank,
    memories: [
      { value: "Money is kept in integer cents", priority: 90, memory_at: daysAgo(300) },
      ...notes.map((note, age) => ({ value: note, memory_at: daysAgo(age + 3) })),
      { value: "The API runs on port 8080", memory_at: daysAgo(2) },
      { value: "The API runs on port 9090", memory_at: daysAgo(1) },
      { value: "A secret plan", is_sensitive: true },
      { value: "Only on a branch", tags: ["branch:other"] },
    ],
  });
  await drainJobs(cairn);
  const { context, given } = await ask({ opening: true, branch: "trunk" });
  const [block, guidance] = context.split("</memory_context>\n\n");
  expect(block).toMatch(/Fridays.*integer cents.*9090.*apples/s);
  expect(block).not.toMatch(/8080|secret plan|a branch|forests/);
  expect(given).toHaveLength(5);
  expect(guidance.split("\n")).toEqual([
    expect.stringContaining("remember"),
    expect.stringContaining("branch:trunk"),
  ]);
});

test("a prompt gets a memory once, and again when it is edited", async () => {
  const { owner, bank, ask } = await project();
  await owner.putMemory({ bank, key: "tests", value: LESSON });
  await owner.putMemory({ bank, key: "logo", value: "The logo is drawn in Figma" });
  const prompt = "Why do the payment tests hang?";
  const { context, given } = await ask({ prompt });
  expect(context).toContain(`- [project-shop] ${LESSON}`);
  expect(context).not.toContain("Figma");
  expect(await ask({ prompt, given })).toMatchObject({ context: "", given: [] });
  await owner.putMemory({ bank, key: "tests", value: `${LESSON} for ten minutes` });
  expect((await ask({ prompt, given })).context).toContain("ten minutes");
});

test("small talk gets nothing, even when the same was said before", async () => {
  const { owner, bank, ask, capture } = await project();
  await owner.putMemory({ bank, key: "tests", value: "The tests work again now, thanks to the good mock" });
  const prompts = [
    "thanks!",
    "ok",
    "yes, go ahead",
    "Looks good, continue",
    "hello, how are you?",
    "try again",
    "danke schön",
    "commit and push",
  ];
  for (const [age, prompt] of prompts.entries())
    await capture({ prompt, answer: "Done. I moved the cart.", at: daysAgo(age) });
  for (const prompt of prompts) expect((await ask({ prompt })).context, prompt).toBe("");
});

test.each(["project-shop", "shop"])(
  "in %s every branch recalls a lesson, unless it is tied to one",
  async (name) => {
    const { agent, bank, ask } = await project(name);
    await agent.remember({ banks: [bank], content: LESSON });
    await agent.remember({
      banks: [bank],
      content: "Payment tests need the flag NEW_CART here",
      tool_tags: ["branch:cart"],
    });
    for (const branch of ["master", "main", "cart", undefined]) {
      const { context } = await ask({ prompt: "run the payment tests", branch });
      expect(context).toContain(LESSON);
      expect(context.includes("NEW_CART")).toBe(branch === "cart");
    }
  },
);

test("a turn is kept once, for 90 days, without credentials, and is never paired", async () => {
  const { cairn, owner, bank, capture, capture_bank, turns } = await project();
  const secrets = [
    `ghp_${"a1B2".repeat(9)}`,
    "hunter2hunter",
    "s3cr3tvalue",
    "abc123def456ghi789",
    "pw0rd",
    "tr0ub4dor",
  ];
  const turn = {
    at: daysAgo(1),
    prompt: `Use ${secrets[0]}, DB_PASSWORD=${secrets[1]}, {"api_key": "${secrets[2]}"} and Bearer ${secrets[3]}`,
    answer: `Connected to redis://app:${secrets[4]}@cache. The password is ${secrets[5]}. The token is read from TOKEN=$CI_TOKEN.`,
  };
  await capture(turn);
  await capture(turn);
  await capture({ at: turn.at, answer: "And the linter passes." });
  const [kept, ...others] = await turns();
  expect(others).toEqual([]);
  for (const secret of secrets) expect(kept.value).not.toContain(secret);
  expect(kept.value).toMatch(
    /^User: Use \[redacted.*The token is read from TOKEN=\$CI_TOKEN\.\n\nAssistant: And the linter passes\.$/s,
  );
  expect(kept).toMatchObject({ run_id: "then", version: 2 });
  expect(Date.parse(kept.expires_at) - Date.parse(turn.at)).toBe(90 * DAY);

  await capture({ conversation: "a", answer: "The API runs on port 8080" });
  await capture({ conversation: "b", answer: "The API runs on port 9090" });
  await drainJobs(cairn);
  expect((await owner.listConflicts({ bank: capture_bank })).pairs).toEqual([]);
  expect((await owner.recall({ query: "API port" })).results).toEqual([]);
  await expect(capture({ bank, prompt: "Hello" })).rejects.toThrow(/conversations-of-/);
});

test("turns come after lessons, and a conversation gets its own only after compaction", async () => {
  const { agent, bank, ask, capture } = await project();
  const prompt = "Why do the payment tests hang?";
  await capture({ prompt, answer: "The payment tests hang on a webhook.", at: daysAgo(1) });
  await agent.remember({ banks: [bank], content: LESSON });
  expect((await ask({ prompt })).context).toMatch(/STRIPE_MOCK.*webhook/s);
  expect((await ask({ prompt, conversation: "then" })).context).not.toContain("webhook");
  expect((await ask({ prompt, conversation: "then", compacted_at: daysAgo(0) })).context).toContain(
    "webhook",
  );
});

test("a question about last week, or about where we left off, gets the turns of that time", async () => {
  const { ask, capture } = await project();
  for (const [days, matter] of [
    [40, "invoices"],
    [7, "coupons"],
    [0, "shipping"],
  ] as const)
    await capture({
      conversation: matter,
      at: daysAgo(days),
      prompt: `Please add ${matter} to the checkout`,
      answer: "Added, with tests.",
    });
  const { context } = await ask({ prompt: "What did we do last week?" });
  expect(context).toContain("coupons");
  expect(context).not.toContain("invoices");
  expect((await ask({ prompt: "where did we leave off?" })).context).toMatch(/shipping.*coupons/s);
  expect((await ask({ prompt: "What did we do about the invoices?" })).context).not.toContain("coupons");
});

test("a conversation is a run: its traces are listed, and one rollback takes back its lesson and its turns", async () => {
  const { owner, agent, bank, ask, capture, turns } = await project();
  const { id } = await owner.putMemory({ bank, key: "tests", value: LESSON });
  await ask({ prompt: "fix the payment tests" });
  await ask({ prompt: "fix the payment tests", conversation: "another" });
  await agent.remember({ banks: [bank], content: "Deploys go through Heroku" }, { runId: "now" });
  const turn = {
    conversation: "now",
    at: daysAgo(0),
    prompt: "How do we deploy?",
    answer: "Through Heroku.",
  };
  await capture(turn);

  const { traces } = await owner.listTraces({ run_id: "now" });
  expect(traces).toMatchObject([{ query: "fix the payment tests", delivered: 1 }]);
  expect((await owner.getTrace({ id: traces[0].id })).entries).toMatchObject([{ id }]);
  expect((await owner.rollBack({ bank, run_id: "now" })).changed).toHaveLength(2);
  await capture(turn);
  expect(await turns()).toEqual([]);
  expect((await owner.listMemories({ bank })).memories).toMatchObject([{ id }]);
});

test("the owner of a shared bank sees no prompt, whether capture is on or off", async () => {
  const [team, member] = [await project(), await project()];
  await team.owner.shareBank({ bank: team.bank, email: member.account.email, role: "writer" });
  const { agent } = await member.newKey();
  for (const capture_bank of [member.capture_bank, undefined, member.capture_bank])
    await agent.getConversationContext({
      bank: team.bank,
      capture_bank,
      conversation: "c",
      prompt: "draft my resignation",
    });
  const { traces } = await team.owner.listTraces({ bank_id: team.bank });
  expect(traces.map(({ query }) => query)).toEqual([null, null, null]);
  expect((await member.owner.listEmptyQueries({ bank: team.bank, min_count: 1 })).queries).toEqual([]);
});
