import { readFileSync } from "node:fs";
import { eq } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { events } from "@/lib/db/schema/events";
import { freshAccount, freshBank } from "@/lib/testing";
import {
  CHATS,
  CLAUDE_FOLDER,
  jsonLines,
  LETTA_AGENT,
  OPENMEMORY_ZIP,
  zip,
} from "@/lib/testing/import-samples";
import { transferClient } from "@/lib/testing/transfer";
import { importFile } from "./import-file";

const fixture = (name) => readFileSync(new URL(`../../../testing/fixtures/${name}`, import.meta.url));
const numbered = (count) => Array.from({ length: count }, (_, n) => ({ key: `k${n}`, value: `Fact ${n}` }));

async function setUp() {
  const made = await freshBank();
  const { cairn, owner, bank, account } = made;
  return {
    ...made,
    ...transferClient(cairn, { type: "account", id: account.id }, bank),
    all: async (from = bank) =>
      (await owner.listMemories({ bank: from, scope: "all", sort: "key", order: "asc" })).memories,
    withKey: async (input) =>
      transferClient(cairn, { type: "key", token: (await made.newKey(input)).token }, bank),
  };
}

describe("all or nothing", () => {
  test.each([
    ['[{"x":1}]', /line 1: value: is missing/],
    ["[]", /holds no memories/],
    ["key,value\n", /holds no memories/],
    ["", /empty/],
    [jsonLines(...numbered(1_001), { value: "a", tier: "hot" }), /line 1002: tier.*working/],
    [jsonLines({ value: "a" }, { key: "k".repeat(513), value: "a" }), /line 2: key is longer/],
    [jsonLines({ value: "a".repeat(2 ** 20 + 1) }), /line 1: value is \d+ bytes/],
    [`{"value":${"[".repeat(100)}${"]".repeat(100)}}`, /line 1: value.*nested/],
    [jsonLines(...numbered(1_001), { key: "loop", value: "a", parent_key: "loop" }), /cycle.*"loop"/],
    [
      jsonLines(...numbered(1_001), { value: "a", ttl_ms: 5, expires_at: "2999-01-01T00:00:00Z" }),
      /line 1002: .*not both/,
    ],
  ])("file %# is refused and leaves no bank", async (data, message) => {
    const { load, owner } = await setUp();
    await expect(load(data, { bank: "new" })).rejects.toMatchObject({
      code: "invalid_input",
      message: expect.stringMatching(message),
    });
    await expect(owner.getBank({ bank: "new" })).rejects.toMatchObject({ code: "not_found" });
  });

  test("a dry run reports what the import then does", async () => {
    const { load, all, owner, bank } = await setUp();
    await owner.writeMemories({
      bank,
      memories: [
        { key: "k0", value: "Fact 0" },
        { key: "k1", value: "Old" },
      ],
    });
    const preview = await load(jsonLines(...numbered(3)), { dry_run: true });
    expect(preview).toMatchObject({ import_id: null, created: 1, updated: 1, unchanged: 1 });
    expect((await all()).map(({ value }) => value)).toEqual(["Fact 0", "Old"]);
    expect(await load(jsonLines(...numbered(3)))).toEqual({
      ...preview,
      columns: preview.columns.map((column) => ({ ...column, samples: [] })),
      dry_run: false,
      import_id: expect.any(String),
    });
  });

  test("cancelling midway undoes what was written", async () => {
    const { cairn, account, bank, all } = await setUp();
    const cancel = new AbortController();
    const running = importFile(
      cairn,
      { credential: { type: "account", id: account.id }, surface: "library" },
      { bank },
      {
        bytes: [Buffer.from(jsonLines(...numbered(1_001)))],
        signal: cancel.signal,
        onProgress: ({ phase, done }) => phase === "writing" && done > 0 && cancel.abort(),
      },
    );
    await expect(running).rejects.toThrow(/cancelled/);
    expect(await all()).toEqual([]);
  });
});

describe("importing twice", () => {
  test.each(
    Object.entries({
      keyed: jsonLines({ key: "a", value: { b: 1, a: 2 }, tags: ["x", "x"], priority: 500, ttl_ms: 1e7 }),
      "a repeated key": jsonLines({ key: "a", value: 1 }, { key: "a", value: 2 }),
      text: "- Likes tea\n- Has a cat\n",
      hermes: "Uses fish\n§\nUses tmux",
      mcp: fixture("mcp-memory.jsonl"),
      mem0: fixture("mem0.json"),
      chatgpt: JSON.stringify(CHATS),
      letta: JSON.stringify(LETTA_AGENT),
      openmemory: OPENMEMORY_ZIP,
      "claude code": zip(CLAUDE_FOLDER),
    }),
  )("changes nothing: %s", async (_name, data) => {
    const { load, dump } = await setUp();
    const { created } = await load(data);
    const once = await dump();
    expect(created).toBeGreaterThan(0);
    expect(await load(data)).toMatchObject({
      created: 0,
      updated: 0,
      unchanged: created,
      versions: 0,
      links: 0,
      threads: 0,
      messages: 0,
    });
    expect(await dump()).toBe(once);
  });

  test("equal lines stay apart by document, time or place in a document", async () => {
    const { load, all } = await setUp();
    const places = [
      {},
      {},
      { memory_at: "2024-01-01T00:00:00Z" },
      { document_id: "a" },
      { document_id: "b" },
      { document_id: "b" },
    ];
    const data = jsonLines(...places.map((place) => ({ value: "ok", ...place })));
    expect(await load(data)).toMatchObject({ created: 5, skipped: 1 });
    expect(await load(data)).toMatchObject({ created: 0, unchanged: 5 });
    expect(
      (await all()).filter((memory) => memory.document_id === "b").map((memory) => memory.document_position),
    ).toEqual([0, 1]);
  });

  test("a keyless record's key is the same in every release", async () => {
    expect((await (await setUp()).load("Likes tea")).sample[0].key).toBe("import-4055671915e4814a19f3");
  });

  test("at once makes no duplicates either", async () => {
    const { load, all } = await setUp();
    await Promise.all([1, 2, 3].map(() => load("One\nTwo", { bank: "new" })));
    expect(await all("new")).toMatchObject([{ version: 1 }, { version: 1 }]);
  });

  test("does not undo a correction", async () => {
    const { load, all, owner, bank } = await setUp();
    const data = jsonLines(
      { value: "Likes tea" },
      { key: "allergy", value: "nuts" },
      { key: "city", value: "Oslo" },
    );
    await load(data);
    for (const { id, key } of await all())
      await owner.updateMemory({ bank, id, value: "Fixed", is_locked: key === "allergy" });
    expect(await load(data, { keep_existing: true })).toMatchObject({ skipped: 3 });
    expect(await load(data)).toMatchObject({ skipped: 2, updated: 1 });
    expect((await all()).map(({ value }) => value)).toEqual(["Fixed", "Oslo", "Fixed"]);
  });
});

test("a repeated key keeps its earlier values as history, and fields that the later record omits", async () => {
  const { load, all, owner, bank } = await setUp();
  await load(
    jsonLines(
      { key: "a", value: 1, tags: ["kept"] },
      { key: "a", value: 2 },
      { key: "a", value: 2 },
      { key: "a", value: 3 },
    ),
  );
  const [memory] = await all();
  expect(memory).toMatchObject({ value: 3, version: 3, tags: ["kept"] });
  expect((await owner.listVersions({ bank, id: memory.id })).versions.map(({ value }) => value)).toEqual([
    2, 1,
  ]);
});

test("text that Postgres refuses is repaired in every field, and the report says so", async () => {
  const { load, all } = await setUp();
  const { warnings } = await load(
    jsonLines({ key: "a\0b", value: { "a\0b": "hi \ud83d" }, tags: ["a\0b"], "x\0": 1 }),
  );
  expect(warnings).toContainEqual({
    message: expect.stringMatching(/U\+FFFD/),
    count: 1,
    first_at: "line 1",
  });
  expect(await all()).toMatchObject([
    { key: "a\uFFFDb", value: { "a\uFFFDb": "hi \uFFFD" }, tags: ["a\uFFFDb"], metadata: { "x\uFFFD": 1 } },
  ]);
});

test("an import's events carry its id", async () => {
  const { load, cairn, bank } = await setUp();
  const { import_id } = await load(jsonLines(...numbered(2)));
  const recorded = await cairn.database.db.select().from(events).where(eq(events.request_id, import_id));
  expect(recorded).toMatchObject(
    Array(2).fill({ bank_id: bank, kind: "created", operation: "memory.import" }),
  );
});

describe("other products", () => {
  test("a ChatGPT export becomes a thread per chat, without the abandoned branch", async () => {
    const { load, dump, all } = await setUp();
    const split = zip({
      "conversations-000.json": JSON.stringify([CHATS[0]]),
      "conversations-001.json": JSON.stringify([CHATS[1]]),
      "user.json": "{}",
    });
    expect(await load(split)).toMatchObject({ threads: 2, messages: 3, created: 1 });
    const threads = JSON.parse(await dump("json")).filter(({ type }) => type === "thread");
    expect(
      Object.fromEntries(
        threads.map(({ title, messages }) => [title, messages.map(({ content }) => content)]),
      ),
    ).toEqual({
      Dinner: ["I am vegetarian", "Try a crêpe."],
      Photo: ["What bird is this?"],
    });
    expect(await all()).toMatchObject([{ value: "Is vegetarian.", memory_at: "2024-03-15T10:30:00.250Z" }]);

    const grown = structuredClone(CHATS[0]);
    grown.mapping.thanks = {
      parent: "answer",
      message: { author: { role: "user" }, content: { parts: ["Thanks"] } },
    };
    expect(await load(JSON.stringify([{ ...grown, current_node: "thanks" }]))).toMatchObject({
      threads: 0,
      messages: 1,
    });
  });

  test("Mem0's users and runs become user and context memory", async () => {
    const { load, all, owner } = await setUp();
    expect(await load(fixture("mem0.json"))).toMatchObject({ created: 3, banks: ["user-alice"] });
    const context = await owner.loadContext({ user: "alice", session: "trip-1" });
    expect(context.user_memory).toHaveLength(2);
    expect(context.context_memory).toMatchObject([{ content: "Is planning a trip to Lima" }]);
    await load(fixture("mem0.json"), { single_bank: true });
    expect((await all()).map(({ metadata }) => metadata.user_id)).toEqual(["alice", "alice", "alice"]);
  });

  test("relations become links, and one that leads nowhere is reported", async () => {
    const { load, owner, bank } = await setUp();
    const dangling = jsonLines({ type: "relation", from: "Renée", to: "Nobody", relationType: "knows" });
    expect(await load(dangling + fixture("mcp-memory.jsonl"))).toMatchObject({
      created: 2,
      links: 1,
      skipped: 1,
    });
    const { id } = await owner.getMemoryByKey({ bank, key: "Renée" });
    expect((await owner.listLinks({ bank, id })).links).toMatchObject([
      { type: "works_at", to_key: "Fjord Labs" },
    ]);
  });
});

describe("access", () => {
  test("strangers and under-powered keys get nothing", async () => {
    const { cairn, bank, all, withKey } = await setUp();
    const stranger = transferClient(cairn, { type: "account", id: (await freshAccount()).account.id }, bank);
    await expect(stranger.load("Hello")).rejects.toMatchObject({ code: "not_found" });
    await expect(stranger.dump()).rejects.toMatchObject({ code: "not_found" });
    await expect(transferClient(cairn, { type: "anonymous" }, bank).dump()).rejects.toMatchObject({
      code: "unauthorized",
    });
    await expect((await withKey({ permissions: ["memory:propose"] })).load("Hello")).rejects.toMatchObject({
      code: "forbidden",
    });
    await expect((await withKey({ permissions: [] })).dump()).rejects.toMatchObject({ code: "forbidden" });
    await expect((await withKey({ banks: [bank] })).load(fixture("mem0.json"))).rejects.toThrow(
      /single bank/,
    );
    expect(await all()).toEqual([]);
  });

  test("an agent's key neither sees sensitive memories nor signs with another's name", async () => {
    const { owner, bank, all, dump, withKey } = await setUp();
    await owner.putMemory({ bank, key: "pin", value: "7731", is_sensitive: true });
    const agent = await withKey({});
    expect(await agent.dump()).toBe("");
    expect(await agent.load(jsonLines({ key: "pin", value: "7731" }))).toMatchObject({
      skipped: 1,
      unchanged: 0,
    });
    await agent.load(await dump(), { bank: "copy" });
    expect(await all("copy")).toMatchObject([{ author: { type: "key", name: "agent" } }]);
  });
});
