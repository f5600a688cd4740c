import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { freshBank } from "@/lib/testing";

async function freshThread() {
  const made = await freshBank();
  const { id: thread_id } = await made.owner.createThread({ bank: made.bank });
  return { ...made, thread: { bank: made.bank, thread_id } };
}

test("a batch ends up in the order that its messages would have, sent one by one", async () => {
  const { owner, bank } = await freshBank();
  const message = fc.record({
    year: fc.constantFrom(undefined, 2001, 2002, 2003, 2999),
    isSummary: fc.boolean(),
  });
  const batches = fc.array(fc.array(message, { minLength: 1, maxLength: 8 }), { minLength: 2, maxLength: 3 });
  const property = fc.asyncProperty(batches, async (sent) => {
    const { id: thread_id } = await owner.createThread({ bank });
    const expected = [];
    for (const batch of sent) {
      const messages = batch.map(({ year, isSummary }) => {
        const id = `m${expected.length}`;
        const last = year
          ? expected.findLastIndex((other) => (isSummary ? other.year < year : other.year <= year))
          : expected.length - 1;
        expected.splice(last + 1, 0, { id, year: year ?? 2500 });
        const content = isSummary ? { type: "summary", text: "So far" } : "Hi";
        return { id, role: "system", content, created_at: year && `${year}-01-01T00:00:00Z` };
      });
      await owner.saveMessages({ bank, thread_id, messages });
    }
    const { messages } = await owner.listMessages({ bank, thread_id });
    expect(messages.map(({ id, position }) => [id, position])).toEqual(
      expected.map(({ id }, n) => [id, n + 1]),
    );
  });
  await fc.assert(property, { seed: 7, numRuns: 25 });
});

test("300 earlier messages take no more statements than 3", async () => {
  const { owner, thread } = await freshThread();
  const { Client } = await import("pg");
  async function statementsFor(count, year) {
    const messages = Array.from({ length: count }, (_, n) => ({
      role: "user",
      content: n,
      created_at: new Date(Date.UTC(year, 0, 1, 0, 0, -n)).toISOString(),
    }));
    const query = vi.spyOn(Client.prototype, "query");
    await owner.saveMessages({ ...thread, messages });
    const statements = query.mock.calls.filter(([sent]) => /messages/.test(sent.text ?? sent)).length;
    query.mockRestore();
    return statements;
  }
  await statementsFor(300, 2020);
  const few = await statementsFor(3, 2019);
  expect(few).toBeGreaterThan(0);
  expect(await statementsFor(300, 2018)).toBe(few);
});

test.each([
  { role: "system" },
  { content: "Bye" },
  { metadata: { a: 2 } },
  { provenance: { run_id: "other" } },
])("a key that protects history can repeat a message, but not overwrite it with %o", async (change) => {
  const { newKey, thread } = await freshThread();
  const { agent } = await newKey({ protect_history: true });
  const message = {
    id: "m",
    role: "user",
    content: "Hi",
    metadata: { bb: 1, a: 1 },
    provenance: { run_id: "r" },
  };
  const save = (fields) => agent.saveMessages({ ...thread, messages: [{ ...message, ...fields }] });
  const saved = await save();
  await expect(save(change)).rejects.toMatchObject({ status: 403 });
  expect(await save()).toEqual(saved);
});

test("large messages come in short pages, and cannot be echoed many times", async () => {
  const { owner, thread } = await freshThread();
  const large = { role: "user", content: "x ".repeat(500_000) };
  await owner.saveMessages({ ...thread, messages: Array(19).fill(large) });
  const first = await owner.listMessages(thread);
  const second = await owner.listMessages({ ...thread, cursor: first.next_cursor });
  expect([first.messages.length, second.messages.length, second.next_cursor]).toEqual([17, 2, null]);

  const messages = [...Array(500).fill({ id: "m", role: "user", content: "" }), { ...large, id: "m" }];
  await expect(owner.saveMessages({ ...thread, messages })).rejects.toMatchObject({ status: 413 });
});
