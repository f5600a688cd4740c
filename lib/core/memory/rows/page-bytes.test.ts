import { expect, onTestFinished, test } from "vitest";
import { freshBank, serveApi } from "@/lib/testing";

// Only spaces, so that indexing it costs little.
const large = " ".repeat(1_000_000);

test("a page of large memories or versions ends early, and the next has the rest", async () => {
  const { owner, bank } = await freshBank();
  for (let number = 0; number < 19; number++) {
    await owner.putMemory({ bank, key: `k${number}`, value: large, summary: "A trip to Oslo" });
    await owner.putMemory({ bank, key: "edited", value: large });
  }
  const { id } = await owner.putMemory({ bank, key: "edited", value: large });

  const lists = [
    { field: "memories", rest: 3, read: (cursor) => owner.listMemories({ bank, limit: 50, cursor }) },
    {
      field: "memories",
      rest: 2,
      read: (cursor) => owner.listEntityMemories({ bank, name: "Oslo", limit: 50, cursor }),
    },
    { field: "versions", rest: 2, read: (cursor) => owner.listVersions({ bank, id, limit: 50, cursor }) },
  ];
  for (const { field, rest, read } of lists) {
    const first = await read();
    const second = await read(first.next_cursor);
    expect([first[field].length, second[field].length, second.next_cursor]).toEqual([17, rest, null]);
    const all = [...first[field], ...second[field]];
    expect(new Set(all.map((row) => row.id)).size).toBe(17 + rest);
    expect(all.every(({ value }) => value === large)).toBe(true);
  }
}, 60_000);

test("values that look like JSON, and null, are listed as they were written", async () => {
  const { owner, bank } = await freshBank();
  const values = ["123", '{"a":1}', null, { a: [1] }];
  await owner.writeMemories({ bank, memories: values.map((value, index) => ({ key: `k${index}`, value })) });
  const { memories } = await owner.listMemories({ bank, sort: "key", order: "asc" });
  expect(memories.map(({ value }) => value)).toEqual(values);
});

/** A bank whose replies have room for 2,500 bytes. */
async function crampedBank() {
  const fixture = await freshBank();
  const { limits } = fixture.cairn.settings;
  const { replyBytes } = limits;
  onTestFinished(() => void Object.assign(limits, { replyBytes }));
  limits.replyBytes = 2_500;
  // One at a time, since the reply to a batch would not fit either.
  async function write(memories) {
    for (const memory of memories) await fixture.owner.putMemory({ bank: fixture.bank, ...memory });
  }
  return { ...fixture, write };
}

const filler = "x".repeat(1_000);
const five = (fields) =>
  [0, 1, 2, 3, 4].map((n) => ({ key: `k${n}`, value: n, document_id: `d${n}`, ...fields }));

test.each([{ value: filler }, { summary: filler }, { description: filler }, { metadata: { filler } }])(
  "a page without a cursor is whole or refused, whichever field is large (%#)",
  async (fields) => {
    const { owner, bank, write } = await crampedBank();
    await write(five(fields));
    await write(five({ key: "k0", ...fields }));

    for (const search of [{}, { scope: "all" }, { history_key: "k0" }] as const) {
      await expect(owner.searchEntries({ bank, ...search })).rejects.toMatchObject({
        code: "too_large",
        message: "This page would hold more than 2500 bytes. Ask for fewer items at a time.",
      });
      const { entries } = await owner.searchEntries({ bank, ...search, limit: 2, offset: 3 });
      expect(entries).toMatchObject([fields, fields]);
    }
    await expect(owner.getMemoryContext({ bank })).rejects.toMatchObject({ code: "too_large" });
  },
);

test("so is a page of Hindsight's memories or documents", async () => {
  const { cairn, write, newKey } = await crampedBank();
  await write(five({ metadata: { filler } }));
  const { token } = await newKey();
  const api = await serveApi(cairn);
  onTestFinished(api.close);

  for (const list of ["memories/list", "documents"]) {
    const get = (query) => api.request("GET", `/v1/default/banks/notes/${list}?${query}`, { token });
    expect(await get("limit=5")).toMatchObject({ status: 413, body: { code: "too_large" } });
    expect((await get("limit=2&offset=3")).body).toMatchObject({ total: 5, items: [{}, {}] });
  }
});

test("a tree stops when it is full, across its levels, and says so", async () => {
  const { owner, bank, write } = await crampedBank();
  await owner.putMemory({ bank, key: "top", value: filler });
  await write(five({ value: filler, parent_key: "top" }));

  expect(await owner.getMemoryTree({ bank, include_values: true })).toMatchObject({
    truncated: true,
    tree: [{ key: "top", children: [{ key: "k0" }, { key: "k1", value: filler }] }],
  });
  const summaries = await owner.getMemoryTree({ bank });
  expect([summaries.truncated, summaries.tree[0]?.children?.length]).toEqual([undefined, 5]);
});
