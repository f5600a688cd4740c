import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { freshBank } from "@/lib/testing";
import { CHATS } from "@/lib/testing/import-samples";
import { transferClient } from "@/lib/testing/transfer";

async function setUp() {
  const made = await freshBank();
  return { ...made, ...transferClient(made.cairn, { type: "account", id: made.account.id }, made.bank) };
}

test.each(["jsonl", "json"])(
  "%s reads back with the same memories, versions, links and threads",
  async (format) => {
    const { owner, bank, dump, load, newKey } = await setUp();
    const { agent } = await newKey();
    await agent.putMemory({ bank, key: "city", value: "Oslo", tags: ["home"] }, { runId: "run-1" });
    await owner.putMemory({ bank, key: "city", value: null, summary: "" });
    const city = await owner.putMemory({
      bank,
      key: "city",
      value: { name: "Lima" },
      is_locked: true,
      is_sensitive: true,
    });
    const turns = ["Hi", "Hi"].map((value) => ({
      value,
      document_id: "chat",
      parent_key: "city",
      ttl_ms: 1e9,
      is_archived: true,
    }));
    const { memories } = await owner.writeMemories({ bank, memories: turns });
    await owner.addLink({ bank, id: city.id, type: "derived_from", to_id: memories[1].id });
    await load(JSON.stringify(CHATS));

    const target = await setUp();
    expect(await target.load(await dump(format))).toMatchObject({
      created: 4,
      versions: 2,
      links: 1,
      threads: 2,
      warnings: [],
    });
    expect(await target.dump()).toBe(await dump());
    const moved = { bank: target.bank, id: city.id };
    expect(await target.owner.getMemory(moved)).toEqual({ ...city, bank_id: target.bank });
    expect((await target.owner.listVersions(moved)).versions).toMatchObject([
      { version: 2, value: null },
      { version: 1, value: "Oslo", author: { name: "agent" } },
    ]);
    expect(await target.owner.listLinks(moved)).toEqual(await owner.listLinks({ bank, id: city.id }));
    expect(await load(await dump(format))).toMatchObject({ unchanged: 4, links: 0, messages: 0 });
  },
);

test("a plan that spans several batches, and a superseded note, read back as they were", async () => {
  const { owner, bank, dump } = await setUp();
  const tasks = Array.from({ length: 1_000 }, (_, n) => ({
    key: `t${n}`,
    description: "Step",
    depends_on: n ? [`t${n - 1}`] : [],
  }));
  await owner.createTaskGraph({ bank, plan_key: "plan", plan_summary: "Ship", tasks });
  await owner.updateTaskStatus({ bank, key: "plan/t0", status: "completed" });
  const old = await owner.saveNote({ bank, body: "Deploy on Friday" });
  await owner.saveNote({ bank, body: "Deploy on Monday", supersedes: [old.id] });
  await owner.saveNote({ bank, body: "Never deploy", status: "pending" });

  const target = await setUp();
  await target.load(await dump());
  expect((await target.dump()).split("\n")).toEqual((await dump()).split("\n"));
  expect(await dump("csv")).not.toMatch(/Friday|Never/);
});

test("a history too long for one line reads back whole", async () => {
  const { owner, bank, dump } = await setUp();
  for (const letter of "abcdef")
    await owner.putMemory({ bank, key: "log", value: "", metadata: { log: letter.repeat(900_000) } });
  const exported = await dump();
  expect(exported.trim().split("\n")).toHaveLength(6);
  const target = await setUp();
  await target.load(exported);
  expect((await target.dump()) === exported).toBe(true);
});

test("no CSV cell starts a formula", async () => {
  const { owner, bank, dump } = await setUp();
  const texts = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "＝1"];
  await owner.writeMemories({
    bank,
    memories: texts.map((text) => ({ key: text, value: text, summary: text, document_id: text })),
  });
  const rows = parse(await dump("csv"), { columns: true });
  expect(rows.map((row) => [row.key, row.value, row.summary, row.document_id])).toEqual(
    texts.map((text) => Array(4).fill(`'${text}`)),
  );
});

test("Markdown keeps stored markup inert", async () => {
  const { owner, bank, dump } = await setUp();
  await owner.putMemory({
    bank,
    key: "<b>\n# x",
    value: "<script>x</script>",
    memory_at: "2024-01-01T00:00:00Z",
  });
  expect(await dump("markdown")).toContain(
    '## \\<b\\>&#10;\\# x\n\n```text\n<script>x</script>\n```\n\n- memory_at: `"2024-01-01T00:00:00.000Z"`\n',
  );
});

test.each(["csv", "markdown"])("any text reads back from %s as it was", async (format) => {
  const scraps = [
    ..."'=-@\"\\,;|\t\r\n #`<§é😀a1\u00a0\u2028",
    "```",
    "~~~",
    "## ",
    "- tier: `1`",
    "&#10;",
    "null",
    "[",
    "value",
  ];
  const text = fc.string({ unit: fc.constantFrom(...scraps), minLength: 1, maxLength: 6 });
  const memory = fc.record({
    key: text,
    value: fc.oneof(
      text,
      text,
      fc.constant(""),
      fc.jsonValue({ maxDepth: 1 }),
      fc.array(text, { maxLength: 2 }),
    ),
    summary: text,
    tags: fc.array(text, { maxLength: 2 }),
  });
  const [memories] = fc.sample(
    fc.uniqueArray(memory, { selector: ({ key }) => key, minLength: 400, maxLength: 400 }),
    { seed: 5, numRuns: 1 },
  );
  const { owner, bank, dump } = await setUp();
  await owner.writeMemories({ bank, memories });

  const target = await setUp();
  await target.load(await dump(format));
  const contents = (json) =>
    JSON.parse(json).map(({ key, value, summary, tags, memory_at }) => ({
      key,
      value,
      summary,
      tags,
      memory_at,
    }));
  expect(contents(await target.dump("json"))).toEqual(contents(await dump("json")));
});
