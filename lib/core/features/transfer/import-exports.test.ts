import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { describe, expect, test } from "vitest";
import { freshBank } from "@/lib/testing";
import {
  CHATS,
  CLAUDE_CHATS,
  chatThatSaves,
  jsonLines,
  LETTA_AGENT,
  zip,
} from "@/lib/testing/import-samples";
import { transferClient } from "@/lib/testing/transfer";
import { importFile } from "./import-file";

async function setUp() {
  const made = await freshBank();
  const { cairn, owner, account, bank } = made;
  const all = async (from = bank) => (await owner.listMemories({ bank: from })).memories;
  return {
    ...made,
    ...transferClient(cairn, { type: "account", id: account.id }, bank),
    all,
    live: async () => (await all()).flatMap(({ value, is_withheld }) => (is_withheld ? [] : [value])).sort(),
    waiting: async () => (await owner.listProposals({ bank_id: bank })).proposals,
  };
}

describe("Cairn's own export", () => {
  test("a cell that was emptied clears its field", async () => {
    const { owner, bank, dump, load, all } = await setUp();
    await owner.putMemory({ bank, key: "a", value: "Tea", summary: "Drink", tags: ["x"], ttl_ms: 1e9 });
    const [row] = parse(await dump("csv"), { columns: true, bom: true });
    const cleared = stringify([{ ...row, summary: "", tags: "", expires_at: "" }], { header: true });
    expect(await load(cleared)).toMatchObject({ updated: 1 });
    expect(await all()).toMatchObject([{ summary: null, tags: [], expires_at: null }]);
    expect(await load(cleared)).toMatchObject({ unchanged: 1 });
  });

  test.each(["csv", "markdown"])("a note comes back from %s as a note", async (format) => {
    const { owner, bank, dump, load } = await setUp();
    const note = await owner.saveNote({ bank, body: "Deploy on Monday" });
    await load(await dump(format), { bank: "copy" });
    expect((await owner.listNotes({ bank: "copy" })).notes).toMatchObject([{ id: note.id, body: note.body }]);
    expect(await dump("markdown")).toMatch(/leaves out .*superseded/);
  });
});

test.each([
  ["3/15/24 10:30", {}],
  ["15.03.24 10:30", {}],
  ["15-Mar-24 10:30 AM", {}],
  ["15-03-24 10:30", { date_order: "dmy" }],
])("a spreadsheet's %s is read", async (cell, options) => {
  const { sample } = await (await setUp()).load(`value,memory_at\nTea,${cell}`, {
    time_zone: "UTC",
    ...options,
  });
  expect(sample[0].memory_at).toBe("2024-03-15T10:30:00.000Z");
});

describe("ChatGPT", () => {
  // An export lists the newest chat first.
  const exported = (...saved) => JSON.stringify(saved.map((text, n) => chatThatSaves(text, n + 1)).reverse());

  test.each([
    [["User is pregnant.", "Likes tea.", "Forget that the user is pregnant."], ["Likes tea."], 0],
    [
      ["Lives in Oslo.", "User lives in Lima. Forget that the user lives in Oslo."],
      ["User lives in Lima."],
      0,
    ],
    [["Has a dog.", "User asked to forget that they have a dog.", "Has a dog."], ["Has a dog."], 0],
    [["Likes tea.", "Forget everything about the user.", "Likes gin."], ["Likes gin."], 0],
    [["Is pregnant and due in May.", "Likes tea.", "Forget the user is pregnant"], ["Likes tea."], 2],
    [["Likes tea.", "Please forget the divorce."], ["Likes tea."], 1],
    [["Forgets names.", "Remove emojis from answers."], ["Forgets names.", "Remove emojis from answers."], 0],
  ])("%j leaves %j", async (saved, kept, held) => {
    const { load, live, waiting } = await setUp();
    await load(exported(...saved));
    expect([await live(), (await waiting()).length]).toEqual([kept, held]);
  });

  test("a later export takes back what an earlier one brought, and a decision stands", async () => {
    const { load, live, waiting, owner, bank } = await setUp();
    await load(exported("User is pregnant."));
    const later = exported("User is pregnant.", "Forget that the user is pregnant.", "Forget the divorce.");
    expect(await load(later)).toMatchObject({ archived: 1 });
    await owner.decideProposals({ bank, decision: "reject", proposals: [{ id: (await waiting())[0].id }] });
    await load(later);
    expect([await live(), await waiting()]).toEqual([[], []]);
  });

  test("a zip inside the zip is read, within the size limit", async () => {
    const { load, cairn, account, bank } = await setUp();
    const nested = (text) =>
      zip({ "report.csv": "a,b", "Activity/chats.zip": zip({ "conversations.json": text }) });
    expect(await load(nested(JSON.stringify(CHATS)))).toMatchObject({ threads: 2, created: 1 });
    const limits = { ...cairn.settings.limits, importBytes: 10_000 };
    const strict = { ...cairn, settings: { ...cairn.settings, limits } };
    const caller = { credential: { type: "account", id: account.id }, surface: "library" };
    await expect(
      importFile(strict, caller, { bank }, { bytes: [nested(" ".repeat(20_000))] }),
    ).rejects.toThrow(/unpacks to more than/);
  });
});

test("Claude.ai's export gives a thread for each chat, and its memory", async () => {
  const { load, dump, live } = await setUp();
  const exported = (conversations_memory) =>
    zip({
      "conversations.json": JSON.stringify(CLAUDE_CHATS),
      "memories.json": JSON.stringify([{ conversations_memory, project_memories: {} }]),
      "users.json": '[{"uuid":"u"}]',
    });
  expect(await load(exported("**Work**\n\nIs a potter.\n\n**Health**\n\nIs pregnant."))).toMatchObject({
    formats: ["claude"],
    threads: 1,
    created: 2,
  });
  expect(JSON.parse(await dump("json")).at(-1)).toMatchObject({
    title: "Crêpes",
    messages: [
      { role: "user", content: "How thin?", created_at: "2024-03-15T10:30:01.000Z" },
      { role: "assistant", content: "Very." },
    ],
  });
  expect(await load(exported("**Work**\n\nIs a potter."))).toMatchObject({ messages: 0, archived: 1 });
  expect(await live()).toEqual(["Is a potter."]);
});

test("Mem0's JavaScript client's records go to each user, with their dates", async () => {
  const { load, all } = await setUp();
  const results = ["ada", "bo"].map((userId) => ({
    id: userId,
    memory: "Tea",
    userId,
    createdAt: "2024-03-15T10:30:00Z",
  }));
  expect(await load(JSON.stringify({ results }))).toMatchObject({
    banks: ["user-ada", "user-bo"],
    warnings: [],
  });
  expect(await all("user-bo")).toMatchObject([{ memory_at: "2024-03-15T10:30:00.000Z" }]);
});

test.each(["agent.af", undefined])(
  "Letta's JSON inside a JSON string gives its blocks (%s)",
  async (file_name) => {
    const twice = JSON.stringify(JSON.stringify(LETTA_AGENT, null, 2));
    expect(await (await setUp()).load(twice, { file_name })).toMatchObject({
      formats: ["letta"],
      created: 3,
    });
  },
);

test("and so does a copy of it in a code fence", async () => {
  const copied = `\`\`\`json\n// mine\n${JSON.stringify(JSON.stringify(LETTA_AGENT))}\n\`\`\``;
  expect(await (await setUp()).load(copied)).toMatchObject({ formats: ["letta"], created: 3 });
});

test("a Letta agent with no blocks is refused as that", async () => {
  const empty = JSON.stringify({ ...LETTA_AGENT, blocks: [] });
  await expect((await setUp()).load(empty)).rejects.toThrow(/has no memory blocks/);
});

test.each([
  { version: 2, content: [{ note: "a" }, { note: "b" }] },
  { memory: { facts: [{ note: "a" }] } },
  { value: [{ text: "a" }, { text: "b" }] },
  [{ text: "Export", chats: [{ messages: [{ content: "a" }, { content: "b" }] }] }],
  JSON.stringify({ notes: [{ body: "a" }] }),
])("an unknown export is not one memory: %j", async (data) => {
  await expect((await setUp()).load(JSON.stringify(data))).rejects.toThrow(/unknown kind|value: is missing/);
});

test.each([
  jsonLines({ text: "Tea", deleted_at: null }, { text: "Gin", isForgotten: true }),
  jsonLines({ id: 1, memory: "Tea", event: "ADD" }, { id: 2, memory: "Gin", event: "DELETE" }),
  "value,Deleted\nTea,FALSE\nGin,TRUE",
])("a record that is marked as deleted stays out: %j", async (data) => {
  const { load, live } = await setUp();
  expect(await load(data)).toMatchObject({ skipped: 1 });
  expect(await live()).toEqual(["Tea"]);
});
