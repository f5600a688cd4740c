import { sql } from "drizzle-orm";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { freshBank, manualClock, otherProcess, testClient } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";
import { bankWith } from "@/lib/testing/recall";

/** A small bank is copied by the second recall since its last change. */
async function withCopy<T>(recall: () => Promise<T>) {
  await recall();
  await recall();
  return recall();
}

test("repeated recalls of an unchanged bank do not read its passages again", async () => {
  const { cairn, bank, recall } = await bankWith({ a: "green tea" });
  await withCopy(() => recall("tea"));
  await cairn.database.db.execute(sql`update passages set text = 'unseen' where bank_id = ${bank}`);
  expect((await recall("green")).results).toMatchObject([{ text: "green tea" }]);
});

test("every change shows in the next recall, through any process and within one millisecond", async () => {
  const cairn = await openTestCairn({ clock: manualClock() });
  onTestFinished(cairn.close);
  const { account, bank, recall, idOf } = await bankWith(
    { a: "green tea", b: "black tea", c: "white tea", d: "mint tea" },
    { cairn },
  );
  const other = testClient(otherProcess(cairn), { type: "account", id: account.id });
  const texts = async () => (await recall("tea")).results.map(({ text }) => text).sort();
  const changes = [
    [() => other.putMemory({ bank, key: "a", value: "iced tea" }), "black iced mint white"],
    [() => other.updateMemory({ bank, id: idOf("b"), is_sensitive: true }), "iced mint white"],
    [() => other.updateMemory({ bank, id: idOf("c"), is_archived: true }), "iced mint"],
    [() => other.deleteMemory({ bank, id: idOf("d") }), "iced"],
    [() => other.putMemory({ bank, key: "e", value: "rose tea" }), "iced rose"],
  ] as const;

  for (const [change, kinds] of changes) {
    await withCopy(texts);
    await change();
    expect(await texts()).toEqual(kinds.split(" ").map((kind) => `${kind} tea`));
  }
});

test("a copied memory expires on time", async () => {
  const clock = manualClock();
  const cairn = await openTestCairn({ clock });
  onTestFinished(cairn.close);
  const { keys } = await bankWith({ brief: { value: "tea", ttl_ms: 1000 }, lasting: "green tea" }, { cairn });
  clock.advance(999);
  expect(await withCopy(() => keys("tea"))).toEqual(["brief", "lasting"]);
  clock.advance(1);
  expect(await keys("tea")).toEqual(["lasting"]);
});

test("a copy made under one set of filters does not serve another", async () => {
  const { keys } = await bankWith({
    open: { value: "green tea", tier: "working" },
    secret: { value: "tea", is_sensitive: true },
    old: { value: "strong black tea", tier: "longterm" },
  });
  expect(await withCopy(() => keys("tea", { include_sensitive: true }))).toEqual(["secret", "open", "old"]);
  expect(await withCopy(() => keys("tea"))).toEqual(["open", "old"]);
  expect(await withCopy(() => keys("tea", { tier: "longterm" }))).toEqual(["old"]);
});

test("a copy ranks exactly as the database does", async () => {
  const words = fc.constantFrom(
    "tea",
    "Oslo",
    "Ada Lovelace",
    "Kari Berg",
    "rain",
    "yesterday",
    "we",
    "why?",
    "boat",
    "zinc",
  );
  const line = fc.array(words, { minLength: 1, maxLength: 6 }).map((list) => list.join(" "));
  const long = fc.tuple(line, line).map(([start, end]) => `${start} ${"filler. ".repeat(500)}${end}`);
  const memory = fc.record({
    value: fc.oneof({ arbitrary: line, weight: 15 }, { arbitrary: long, weight: 1 }),
    document_id: fc.constantFrom("chat", "log", undefined),
    tier: fc.constantFrom("working", "longterm"),
    is_sensitive: fc.constantFrom(false, false, true),
  });
  const memories = fc.array(memory, { minLength: 20, maxLength: 60, size: "max" });
  const request = fc.record({
    query: line,
    budget: fc.constantFrom("low", "mid"),
    tier: fc.constantFrom(undefined, "working"),
  });

  const property = fc.asyncProperty(memories, memories, request, async (first, second, asked) => {
    const { cairn, account, owner, bank } = await freshBank();
    await owner.writeMemories({ bank, memories: first });
    await owner.writeMemories({ bank: "second", memories: second });
    const rank = async (client: typeof owner) => {
      const { duration_ms: _, ...ranking } = await client.previewRecall({
        banks: [bank, "second"],
        ...asked,
      });
      return ranking;
    };
    const cold = testClient(otherProcess(cairn), { type: "account", id: account.id });
    expect(await withCopy(() => rank(owner))).toEqual(await rank(cold));
  });
  await fc.assert(property, { seed: 7, numRuns: 15 });
});

test("a copy follows shared entities, and sees a link that is added later", async () => {
  const { owner, bank, keys, idOf } = await bankWith({
    job: "The plumber is called Ola Brekke",
    phone: "The number of Ola Brekke is 555 0101",
    invoice: "Paid on Monday",
  });
  expect(await withCopy(() => keys("plumber"))).toEqual(["job", "phone"]);
  await owner.addLink({ bank, id: idOf("invoice"), type: "about", to_id: idOf("job") });
  expect((await withCopy(() => keys("plumber"))).sort()).toEqual(["invoice", "job", "phone"]);
});
