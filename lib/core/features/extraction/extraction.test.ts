import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { freshBank } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { drainJobs } from "@/lib/testing/drain-jobs";
import { startMockModels } from "@/lib/testing/mock-model-service";

const mock = await startMockModels();
let cairn: Awaited<ReturnType<typeof openTestCairn>>;

beforeAll(async () => {
  cairn = await openTestCairn({
    env: { CAIRN_LLM: mock.url, CAIRN_LLM_MODEL: "mock", CAIRN_LLM_EXTRACT_RUNS: "on" },
  });
});
afterAll(() => cairn.close().then(mock.close));
beforeEach(() => {
  mock.requests.length = 0;
  mock.intercept = () => undefined;
});

const MOVED = JSON.stringify({ facts: [{ text: "Ana lives in Lima.", sources: [1], replaces: [1] }] });
const sent = () => JSON.stringify(mock.requests.map(({ body }) => body.messages));

async function threadAboutAMove() {
  const fixture = await freshBank({ cairn });
  const { owner, bank } = fixture;
  const old = await owner.putMemory({ bank, key: "home", value: "Ana lives in Oslo." });
  await owner.putMemory({ bank, key: "pin", value: "Ana lives behind door code 4821", is_sensitive: true });
  const { id: thread_id } = await owner.createThread({ bank });
  const content = [{ type: "text", text: "Ana lives in Lima now." }];
  await owner.saveMessages({ bank, thread_id, messages: [{ id: "m1", role: "user", content }] });
  await owner.extractFacts({ bank, thread_id });
  const inbox = async () => (await owner.listProposals({ bank_id: bank })).proposals;
  const recalled = async () =>
    (await owner.recall({ banks: [bank], query: "Ana" })).results.map(({ text }) => text);
  return { ...fixture, old, thread_id, inbox, recalled };
}

test("a thread's facts wait in the inbox, linked to their source and to what they would supersede", async () => {
  const { owner, bank, old, thread_id, inbox, recalled } = await threadAboutAMove();
  expect(mock.requests).toEqual([]);
  mock.chat = () => `\`\`\`json\n${MOVED}\n\`\`\``;
  await drainJobs(cairn);
  await owner.extractFacts({ bank, thread_id });
  await drainJobs(cairn);

  expect(sent()).toContain("1. Ana lives in Oslo.");
  expect(sent()).not.toContain("4821");
  const proposals = await inbox();
  expect(proposals).toHaveLength(1);
  expect(await recalled()).toEqual(["Ana lives in Oslo."]);

  await owner.decideProposals({ bank, decision: "accept", proposals: [{ id: proposals[0]!.id }] });
  expect(await recalled()).toEqual(["Ana lives in Lima."]);
  const { lineage } = await owner.getLineage({ bank, id: old.id });
  const note = lineage.find(({ supersedes }) => supersedes.includes(old.id))!;
  expect((await owner.getMemory({ bank, id: note.memory_id })).metadata.source).toEqual({
    thread_id,
    message_ids: ["m1"],
  });
});

test.each(["pending", "accepted"])(
  "deleting a thread takes its fact along unless that was accepted: %s",
  async (status) => {
    const { owner, bank, thread_id, inbox } = await threadAboutAMove();
    mock.chat = () => MOVED;
    await drainJobs(cairn);
    const proposals = (await inbox()).map(({ id }) => ({ id }));
    expect(proposals).toHaveLength(1);
    if (status === "accepted") await owner.decideProposals({ bank, decision: "accept", proposals });
    await owner.deleteThread({ bank, thread_id });
    expect((await owner.listMemories({ bank, kind: "note" })).memories).toHaveLength(
      status === "accepted" ? 1 : 0,
    );
  },
);

test.each([
  "Sure! Here are the facts.",
  "",
  '{"facts": [{"text": "Ana lives in Lima.", "sources": [1]}, {"text": 7}]}',
  '{"facts": [{"text": "Ana lives in Lima.", "sources": [1], "replaces": [99]}]}',
  '{"facts": [{"text": "Ana lives in Lima.", "sources": []}]}',
])("a malformed answer changes nothing: %j", async (answer) => {
  const { inbox, recalled } = await threadAboutAMove();
  mock.chat = () => answer;
  expect((await drainJobs(cairn)).failed).toBeGreaterThan(0);
  expect([await inbox(), await recalled()]).toEqual([[], ["Ana lives in Oslo."]]);
});

test("a thread deleted while the model reads it leaves no fact behind", async () => {
  const { owner, bank, thread_id, inbox } = await threadAboutAMove();
  mock.chat = () => MOVED;
  mock.intercept = () => owner.deleteThread({ bank, thread_id }).then(() => undefined);
  expect(await drainJobs(cairn)).toMatchObject({ failed: 0 });
  expect(await inbox()).toEqual([]);
});

test("a retained run's facts keep its branch and link to its memory", async () => {
  const { owner, bank } = await freshBank({ cairn, name: "project-shop" });
  mock.chat = () => JSON.stringify({ facts: [{ text: "Builds need Node 22.", sources: [1] }] });
  const retained = await owner.retain({
    banks: [bank],
    run_id: "r1",
    node: "build",
    output: "needs node 22",
    tags: ["branch:next"],
  });
  await drainJobs(cairn);

  const [note] = (await owner.listMemories({ bank, kind: "note" })).memories;
  expect(note).toMatchObject({ is_withheld: true, tags: expect.arrayContaining(["branch:next"]) });
  const { lineage } = await owner.getLineage({ bank, id: note!.id });
  expect(lineage.flatMap(({ derived_from }) => derived_from)).toEqual([retained.memories[0]!.id]);

  await owner.deleteMemory({ bank, id: retained.memories[0]!.id });
  expect((await owner.listMemories({ bank, kind: "note" })).memories).toEqual([]);
});

test("extraction says what is missing", async () => {
  const { owner, bank } = await freshBank();
  const { id: thread_id } = await owner.createThread({ bank });
  await expect(owner.extractFacts({ bank })).rejects.toThrow("either thread_id or run_id");
  await expect(owner.extractFacts({ bank, run_id: "none" })).rejects.toMatchObject({ code: "not_found" });
  await expect(owner.extractFacts({ bank, thread_id })).rejects.toThrow("CAIRN_LLM");
});

async function primerAboutDeploys(options = { cairn }) {
  const fixture = await freshBank({ ...options, name: "project-shop" });
  const { owner, bank } = fixture;
  await owner.putMemory({ bank, key: "day", value: "We deploy on Thursdays." });
  await owner.putMemory({ bank, key: "wip", value: "We deploy by pigeon.", tags: ["branch:next"] });
  const { id } = await owner.putPrimer({ bank, key: "guide", content: "Old guide" });
  await owner.refreshPrimer({ bank, key: "guide", query: "How do we deploy?" });
  return { ...fixture, id, text: async () => (await owner.getMemory({ bank, id })).value };
}

test("a primer is refreshed from its saved query as a new version", async () => {
  const { owner, bank, id, text } = await primerAboutDeploys();
  for (const answer of ["First guide", "Second guide"]) {
    mock.chat = () => answer;
    await owner.refreshPrimer({ bank, key: "guide" });
    await drainJobs(cairn);
    expect(await text()).toBe(answer);
  }
  expect(sent()).toContain("Thursdays");
  expect(sent()).not.toContain("pigeon");
  expect((await owner.listVersions({ bank, id })).versions.map(({ value }) => value)).toEqual([
    "First guide",
    "Old guide",
    "Old guide",
  ]);
});

test("what a model wrote leaves a primer and its history when a memory that it read is deleted", async () => {
  const { owner, bank, id, text } = await primerAboutDeploys();
  mock.chat = () => "Releases:\nShip the day before Friday.";
  await drainJobs(cairn);
  expect(await text()).toContain("Friday");
  await owner.deleteMemoryByKey({ bank, key: "day" });
  expect(await text()).toBe("");
  expect(JSON.stringify(await owner.listVersions({ bank, id }))).not.toContain("Friday");
});

test("a refresh overwrites neither a person's edit nor a locked primer, and an empty answer changes nothing", async () => {
  const { owner, bank, text } = await primerAboutDeploys();
  mock.chat = () => " ";
  await drainJobs(cairn);
  expect(await text()).toBe("Old guide");

  mock.chat = () => "By the model";
  mock.intercept = () =>
    owner.putPrimer({ bank, key: "guide", content: "By a person" }).then(() => undefined);
  await owner.refreshPrimer({ bank, key: "guide" });
  await drainJobs(cairn);
  mock.intercept = () => undefined;
  await owner.putMemory({ bank, key: "guide", is_locked: true });
  await owner.refreshPrimer({ bank, key: "guide" });
  await drainJobs(cairn);
  expect(await text()).toBe("By a person");
  expect((await owner.listProposals({ bank_id: bank })).total).toBe(1);
});

test("without an LLM a primer becomes the list of what its query recalls", async () => {
  const { cairn: plain, text } = await primerAboutDeploys({ cairn: (await freshBank()).cairn });
  await drainJobs(plain);
  expect(await text()).toBe("- We deploy on Thursdays.");
});
