import fc from "fast-check";
import { expect, test } from "vitest";
import { freshBank } from "@/lib/testing";
import { findEntities } from "./find-entities";

test.each([
  ["Ada Okafor moved to New York in March.", ["Ada Okafor", "New York"]],
  ["Alice works at Acme. Acme is in Oslo.", ["Alice", "Acme", "Oslo"]],
  ["Ana: Hey Mel! Thanks. Painting is fun, as Émile's sister said.", ["Ana", "Mel", "Émile"]],
  ["Deploys run on Friday. Use Redis for the Bank of Norway.", ["Redis", "Bank of Norway"]],
  [
    "Fix PAY-142: getUserById throws ERR_CONN_RESET in src/db/pool.ts",
    ["PAY-142", "getUserById", "ERR_CONN_RESET", "src/db/pool.ts"],
  ],
  [
    "ask @sam or ana@example.com, see https://docs.example.com/a?token=Secret",
    ["@sam", "ana@example.com", "docs.example.com"],
  ],
  ["New York is big. Yesterday Bob met O'Brien.", ["New York", "Bob", "O'Brien"]],
  ["Great work. I think it's fine and/or done. Ten minutes is enough.", []],
])("finds the entities of %j", (text, names) => {
  expect(findEntities(text).map(({ name }) => name)).toEqual(names);
});

test("any text gives a few short, well-formed names that it holds", () => {
  fc.assert(
    fc.property(
      fc.oneof(fc.string({ unit: "binary", maxLength: 300 }), fc.string({ maxLength: 300 })),
      (text) => {
        for (const { name, entity } of findEntities(text)) {
          expect(text).toContain(name);
          expect(entity.isWellFormed() && entity.length <= 80).toBe(true);
        }
      },
    ),
    { seed: 7, numRuns: 300 },
  );
});

async function people() {
  const fixture = await freshBank();
  const { owner, bank } = fixture;
  const { memories } = await owner.writeMemories({
    bank,
    memories: [
      { key: "a", value: "Alice works at Acme with Bob.", memory_at: "2026-01-05T00:00:00Z" },
      { key: "b", value: "Acme is based in Oslo.", memory_at: "2026-03-05T00:00:00Z" },
      { key: "c", value: { company: "ACME", owner: "Bob" }, memory_at: "2026-03-06T00:00:00Z" },
      { key: "d", value: "Oslo is cold." },
      { key: "e", value: "the rota changes weekly" },
    ],
  });
  const id = (key: string) => memories.find((memory) => memory.key === key)!.id;
  const names = async (more = {}, client = owner) =>
    (await client.listEntities({ bank, ...more })).entities.map(({ name }) => name);
  const keys = async (query: string, more = {}) =>
    (await owner.recall({ banks: [bank], query, ...more })).results.map(({ key }) => key);
  return { ...fixture, id, names, keys };
}

test("lists entities, pages them, and shows one with its months and neighbours", async () => {
  const { owner, bank, id, names } = await people();
  const first = await owner.listEntities({ bank, limit: 2 });
  expect(first.entities).toMatchObject([{ name: "Acme", memories: 3 }, { name: "Bob" }]);
  expect(await names({ cursor: first.next_cursor })).toEqual(["Oslo", "Alice"]);
  expect([
    await names({ search: "OS" }),
    await names({ search: "%" }),
    await names({ memory_id: id("b") }),
  ]).toEqual([["Oslo"], [], ["Acme", "Oslo"]]);

  expect(await owner.getEntity({ bank, name: "acme" })).toMatchObject({
    first_at: "2026-01-05T00:00:00.000Z",
    months: [
      { month: "2026-01", memories: 1 },
      { month: "2026-03", memories: 2 },
    ],
    neighbours: [{ name: "Bob", shared: 2 }, { name: "Alice" }, { name: "Oslo" }],
    ties: [{ from: "Alice", to: "Bob" }],
  });
  const page = await owner.listEntityMemories({ bank, name: "Acme", limit: 2 });
  const rest = await owner.listEntityMemories({ bank, name: "Acme", cursor: page.next_cursor! });
  expect([...page.memories, ...rest.memories].map(({ key }) => key)).toEqual(["c", "b", "a"]);
});

test("a name goes with its edit or delete, and hides with its memory", async () => {
  const { cairn, owner, bank, id, names, newKey } = await people();
  const { agent } = await newKey();
  await owner.putMemory({ bank, key: "a", is_sensitive: true });
  expect(await names({}, agent)).not.toContain("Alice");
  expect((await agent.getEntity({ bank, name: "Acme" })).ties).toEqual([]);
  await expect(agent.getEntity({ bank, name: "Alice" })).rejects.toMatchObject({ code: "not_found" });

  await owner.putMemory({ bank, key: "b", value: "Acme is based in Lima." });
  for (const key of ["a", "d"]) await owner.deleteMemory({ bank, id: id(key) });
  const stored = await cairn.database.pool.query(
    "select distinct entity from mentions where bank_id = $1 order by 1",
    [bank],
  );
  expect(stored.rows.map(({ entity }) => entity)).toEqual(["acme", "bob", "lima"]);
});

test("recall goes one hop over a shared entity or a link, within its filters", async () => {
  const { owner, bank, id, keys } = await people();
  expect(await keys("Alice", { signals: { graph: false } })).toEqual(["a"]);
  expect(await keys("Alice")).toEqual(["a", "c", "b"]);
  await owner.addLink({ bank, id: id("e"), type: "about", to_id: id("a") });
  await owner.putMemory({ bank, key: "c", is_sensitive: true });
  expect(await keys("Alice")).toEqual(["a", "e", "b"]);
  expect(await keys("Alice", { before: "2026-02-01T00:00:00Z" })).toEqual(["a"]);
});

test("an entity that most of a bank mentions leads nowhere", async () => {
  const { owner, bank } = await freshBank();
  const bodies = ["Retry flaky tests", "Unrelated", "Other", "More"];
  await owner.writeMemories({ bank, memories: bodies.map((body) => ({ value: { team: "Acme", body } })) });
  expect((await owner.recall({ banks: [bank], query: "flaky" })).results).toHaveLength(1);
});
