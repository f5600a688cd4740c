import { expect, test } from "vitest";
import { freshBank } from "@/lib/testing";

const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);

test("a new memory has the defaults, and a later write keeps what it omits", async () => {
  const { owner, bank } = await freshBank();
  expect(await owner.putMemory({ bank, key: "plain", value: 1 })).toMatchObject({
    tags: [],
    description: null,
    summary: null,
    parent_key: null,
    tier: "contextual",
    priority: 50,
    memory_type: "flat",
    status: null,
    metadata: {},
    is_archived: false,
    access_count: 0,
    retention_policy: "auto",
    version: 1,
  });
  const kept = { tags: ["a"], priority: 90, metadata: { x: 1 }, description: "d" };
  const first = await owner.putMemory({
    bank,
    key: "k",
    value: 1,
    memory_at: "2020-01-01T00:00:00Z",
    ...kept,
  });
  expect((await owner.putMemory({ bank, key: "k", tier: "working" })).memory_at).toBe(first.memory_at);

  const second = await owner.putMemory({ bank, key: "k", value: 2 });
  expect(second).toMatchObject({ id: first.id, value: 2, memory_at: second.updated_at, ...kept });
  expect((await owner.putMemory({ bank, key: "k", metadata: { y: 2 } })).metadata).toEqual({ y: 2 });
});

test.each(
  [
    null,
    false,
    0,
    "",
    "42",
    "null",
    '{"a":1}',
    1e21,
    0.1,
    [],
    [null],
    { b: 1, aa: { z: null } },
    JSON.parse('{"__proto__":{"a":1}}'),
  ].map((value) => [value]),
)("the value %j reads back as it was sent, from the memory and from history", async (value) => {
  const { owner, bank } = await freshBank();
  const written = await owner.putMemory({ bank, key: "k", value });
  expect(JSON.stringify(written.value)).toBe(JSON.stringify(value));
  expect(await owner.getMemory({ bank, id: written.id })).toEqual(written);
  await owner.putMemory({ bank, key: "k", value: "next" });
  expect((await owner.restoreVersion({ bank, id: written.id, version: 1 })).value).toEqual(value);
});

test.each([
  "0001-01-01T00:00:00.000Z",
  "0099-03-04T05:06:07.089Z",
  "1850-01-01T00:00:00.000Z",
  "9999-12-31T23:59:59.999Z",
])("memory_at %s is kept", async (memory_at) => {
  const { owner, bank } = await freshBank();
  await owner.putMemory({ bank, key: "k", value: 1, memory_at });
  expect((await owner.getMemoryByKey({ bank, key: "k" })).memory_at).toBe(memory_at);
});

test("priority is clamped", async () => {
  const { owner, bank } = await freshBank();
  const { memories } = await owner.writeMemories({
    bank,
    memories: [-5, 0, 101, 1e15].map((priority) => ({ value: 1, priority })),
  });
  expect(memories.map((memory) => memory.priority)).toEqual([1, 1, 100, 100]);
});

test.each(["a\u0000b", "a\ud83db"])("%j is repaired in every field, and the reply says so", async (text) => {
  const { owner, bank } = await freshBank();
  const fixed = "a\uFFFDb";
  const reply = await owner.putMemory({
    bank,
    key: text,
    value: { [text]: text },
    metadata: { m: [text] },
    tags: [text],
    summary: text,
  });
  expect(reply).toMatchObject({
    key: fixed,
    value: { [fixed]: fixed },
    metadata: { m: [fixed] },
    tags: [fixed],
    summary: fixed,
  });
  expect(reply.warnings?.[0]).toMatch(/key .* U\+FFFD/);
  expect((await owner.listMemories({ bank, search: text, tags: [text] })).memories).toHaveLength(1);
  expect((await owner.putMemory({ bank, key: "whole", value: "😀" })).warnings).toBeUndefined();
});

test.each([
  [{ key: "k".repeat(513), value: 1 }, 400, /key is longer than 512/],
  [{ value: "x".repeat(1024 * 1024 + 1) }, 413, /value is 1048577 bytes/],
  [{ value: nested(65) }, 400, /nested more than 64/],
  [{ value: nested(500) }, 400, /nested more than 64/],
  [{ value: 1, tags: Array.from({ length: 65 }, (_, n) => `t${n}`) }, 400, /tags/],
  [{ value: 1, tier: "hot" }, 400, /tier.*working.*contextual.*longterm/],
  [{ value: 1, memory_at: "2026-02-30T00:00:00Z" }, 400, /memory_at/],
  [{ value: 1, memory_at: "2026-03-01T00:00:00" }, 400, /memory_at .* zone/],
  [{ value: 1, metadata: [] }, 400, /metadata must be a JSON object/],
  [{ value: 1, sumary: "typo" }, 400, /unknown field "sumary"/],
  [
    { value: 1, metadata: { recording: { provider: "url", ref: "javascript:alert(1)" } } },
    400,
    /Invalid metadata.recording/,
  ],
  [{ key: "no value" }, 400, /value is required/],
])("bad memory %# is named, and its batch writes nothing", async (bad, status, message) => {
  const { owner, bank } = await freshBank();
  const error = await owner
    .writeMemories({ bank, memories: [{ value: "good" }, bad as never] })
    .catch((thrown) => thrown);
  expect(error).toMatchObject({ status, message: expect.stringMatching(message) });
  expect(error.message).toContain("memories[1]");
  expect((await owner.countMemories({ bank, scope: "all" })).total).toBe(0);
});

test("input at each limit is accepted", async () => {
  const { owner, bank } = await freshBank();
  const key = Array.from({ length: 512 }, (_, n) => String.fromCodePoint(0x20000 + n * 37)).join("");
  const { memories } = await owner.writeMemories({
    bank,
    memories: [
      { key, value: nested(64), parent_key: "p" },
      { value: "x ".repeat(512 * 1024), parent_key: key },
    ],
  });
  expect(memories).toHaveLength(2);
});

test("a batch keeps document order, and both versions of a key that it writes twice", async () => {
  const { owner, bank } = await freshBank();
  const write = (...keys) =>
    owner.writeMemories({ bank, memories: keys.map((key, value) => ({ key, value, document_id: "d" })) });
  await write("a", "b", "a");
  await write("c", "b");
  const { memories } = await owner.listMemories({ bank, sort: "key", order: "asc" });
  expect(memories.map((one) => [one.key, one.document_position, one.version])).toEqual([
    ["a", 0, 2],
    ["b", 1, 2],
    ["c", 2, 1],
  ]);
});

test("a parent cycle is refused, however it is closed", async () => {
  const { owner, bank } = await freshBank();
  await owner.writeMemories({
    bank,
    memories: [
      { key: "b", value: 1, parent_key: "a" },
      { key: "c", value: 1, parent_key: "b" },
    ],
  });
  await expect(owner.putMemory({ bank, key: "a", value: 1, parent_key: "c" })).rejects.toThrow(/cycle/);
  await expect(owner.putMemory({ bank, key: "c", parent_key: "c" })).rejects.toThrow('"c" -> "c"');
  expect((await owner.countMemories({ bank })).total).toBe(2);
});

test("a delete takes the history and links, and leaves the children as roots", async () => {
  const { owner, bank } = await freshBank();
  const child = await owner.putMemory({ bank, key: "child", value: 1, parent_key: "p" });
  await owner.putMemory({ bank, key: "p", value: "old" });
  const { id } = await owner.putMemory({ bank, key: "p", value: "new" });
  await owner.addLink({ bank, id: child.id, type: "about", to_id: id });
  expect((await owner.listLinks({ bank, id })).links).toMatchObject([
    { type: "about", from_key: "child", to_key: "p" },
  ]);

  expect(await owner.deleteMemory({ bank, id })).toEqual({ deleted: 1, archived: 0 });
  expect((await owner.searchEntries({ bank, scope: "all", include_children: false })).entries).toMatchObject([
    { key: "child" },
  ]);
  expect((await owner.listLinks({ bank, id: child.id })).links).toEqual([]);
});

test("a bulk change edits tags and settings, all or none", async () => {
  const { owner, bank } = await freshBank();
  const { memories } = await owner.writeMemories({
    bank,
    memories: [{ value: 1, tags: ["old", "kept"] }, { value: 2 }],
  });
  const changes = memories.map(({ id }) => ({
    id,
    tier: "working" as const,
    add_tags: ["new"],
    remove_tags: ["old"],
  }));
  await expect(
    owner.updateMemories({ bank, memories: [changes[0], { ...changes[1], if_version: 7 }] }),
  ).rejects.toMatchObject({ status: 409 });
  expect((await owner.countMemories({ bank })).working).toBe(0);
  expect((await owner.updateMemories({ bank, memories: changes })).memories.map((one) => one.tags)).toEqual([
    ["kept", "new"],
    ["new"],
  ]);
});

test("an expired memory is invisible, and its key starts afresh", async () => {
  const { owner, bank } = await freshBank();
  await owner.putMemory({ bank, key: "k", value: "old", summary: "old", expires_at: "2020-01-01T00:00:00Z" });
  await expect(owner.getMemoryByKey({ bank, key: "k" })).rejects.toMatchObject({ status: 404 });
  expect(await owner.putMemory({ bank, key: "k", value: "new" })).toMatchObject({
    version: 1,
    summary: null,
    expires_at: null,
  });
});

test("a repeated idempotency key gives the first reply, and only for the same request and caller", async () => {
  const { bank, owner, newKey } = await freshBank();
  const [{ agent }, { agent: other }] = [await newKey(), await newKey()];
  const send = (client, value) =>
    client.writeMemories({ bank, memories: [{ value }] }, { idempotencyKey: "once" });
  const [first, ...repeats] = await Promise.all([send(agent, 1), send(agent, 1), send(agent, 1)]);
  expect(repeats).toEqual([first, first]);
  await expect(send(agent, 2)).rejects.toMatchObject({ status: 409 });
  await send(other, 1);
  expect((await owner.countMemories({ bank })).total).toBe(2);
});

test.each([
  [
    "completes",
    {},
    [
      { key: "p", value: 2 },
      { key: "p/last", status: "completed" },
    ],
  ],
  ["has expired", { expires_at: "2000-01-01T00:00:00Z" }, [{ key: "p/last", value: "no task now" }]],
])("a parent written in the batch in which its last task %s stays whole", async (_how, last, earlier) => {
  const { owner, bank } = await freshBank();
  await owner.writeMemories({
    bank,
    memories: [
      { key: "p", value: 1, status: "pending" },
      { key: "p/done", value: 1, status: "completed", parent_key: "p" },
      { key: "p/last", value: 1, status: "pending", parent_key: "p", ...last },
    ],
  });
  await owner.writeMemories({ bank, memories: [...earlier, { key: "p", value: 3 }] });

  const parent = await owner.putMemory({ bank, key: "p", value: 4 });
  expect(parent).toMatchObject({ value: 4, status: "completed" });
  const { versions } = await owner.listVersions({ bank, id: parent.id });
  expect(versions).toHaveLength(parent.version - 1);
  expect(versions[0].value).toBe(3);
});
