import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { z } from "zod";
import { declarations } from "@/lib/contract";
import { allPages } from "@/lib/contract/pages";
import { PAGE_BYTES } from "@/lib/core/kernel/request/paging";
import { parseInput } from "@/lib/core/kernel/request/parse-input";
import { freshBank } from "@/lib/testing";

const inputSchemaOf = (declaration) =>
  z.toJSONSchema(declaration.input, { io: "input", unrepresentable: "any" });

/** Each list or record in a schema, with a function that puts a value at its place in an input. */
function* listsIn(schema, path = "", place = (value) => value) {
  for (const option of schema.anyOf ?? []) yield* listsIn(option, path, place);
  if (schema.type === "array") {
    yield { path, place, limit: schema.maxItems, long: () => Array(100_001).fill(null) };
    yield* listsIn(schema.items, `${path}[0]`, (value) => place([value]));
  }
  if (schema.propertyNames) {
    const long = () => Object.fromEntries(Array(100_001).fill(true).entries());
    yield { path, place, limit: schema.maxProperties, long };
  }
  for (const [field, inner] of Object.entries(schema.properties ?? {}))
    yield* listsIn(inner, path ? `${path}.${field}` : field, (value) => place({ [field]: value }));
}

test("every list in a request has a limit, and a longer one is refused before its items are read", () => {
  const unlimited = new Set();
  for (const [name, declaration] of declarations) {
    for (const { path, place, limit, long } of listsIn(inputSchemaOf(declaration))) {
      if (limit === undefined) unlimited.add(path);
      else
        expect(() => parseInput(declaration.input, place(long())), name).toThrow(
          `${path} has more than ${limit} items. Send fewer.`,
        );
    }
  }
  // A setting limits these two, and the plan's operations check it.
  expect([...unlimited]).toEqual(["tasks", "tasks[0].depends_on"]);
});

test("a recall with a key of 100,000 characters is refused, and leaves no trace", async () => {
  const { owner, bank } = await freshBank();
  await expect(owner.recall({ banks: [bank], primers: ["k".repeat(100_000)] })).rejects.toThrow(
    /primers\[0\] is longer/,
  );
  expect((await owner.listTraces()).traces).toEqual([]);
});

// Compared anew at each position, one of these searches would take minutes.
test("a long search that repeats itself matches only the whole of it", async () => {
  const { owner, bank } = await freshBank();
  const run = " ".repeat(16_000);
  await owner.putMemory({
    bank,
    key: "blank",
    value: " ".repeat(1_000_000),
    metadata: { context: " ".repeat(500_000) },
  });
  await owner.putMemory({ bank, key: "whole", value: `${run}?${run}` });
  await owner.putMemory({ bank, key: "part", value: `${" ".repeat(200)}?${" ".repeat(200)}` });
  const search = `${run}?${run}`;
  expect((await owner.searchEntries({ bank, search })).entries.map(({ key }) => key)).toEqual(["whole"]);
  expect((await owner.listTaggedMemories({ bank, search })).memories.map(({ key }) => key)).toEqual([
    "whole",
  ]);
});

describe("in a bank with more of everything than a reply may hold", async () => {
  const { cairn, owner, bank, newKey } = await freshBank({ name: "user-ada", role: "admin" });
  const { limits } = cairn.settings;
  const { replyBytes } = limits;
  afterAll(() => void Object.assign(limits, { replyBytes }));

  const COUNT = 21;
  // Mostly spaces, so that indexing it costs little.
  const large = "tea".padEnd(1_000_000);
  const known = {
    bank,
    banks: [bank],
    user: "ada",
    query: "tea",
    key: "fact0",
    plan_key: "plan0",
    document_id: "file",
  };
  const primers = Array.from({ length: COUNT }, (_, n) => `primer${n}`);
  const largest = { primers, max_tokens: 1e9, include_values: true, namespace_kind: "user", id: "" };

  beforeAll(async () => {
    const { agent: proposer } = await newKey({ permissions: ["memory:propose"] });
    for (const [n, key] of primers.entries()) {
      largest.id = (await owner.putMemory({ bank, key: `fact${n}`, value: large, document_id: "file" })).id;
      await owner.saveNote({ bank, body: large });
      await owner.putPrimer({ bank, key, content: large });
      await owner.createTaskGraph({
        bank,
        plan_key: `plan${n}`,
        plan_summary: large,
        tasks: [{ key: "a", description: "a" }],
      });
      await expect(proposer.putMemory({ bank, key: `fact${n}`, value: "small" })).rejects.toMatchObject({
        code: "held_for_review",
      });
    }
    limits.replyBytes = PAGE_BYTES;
  }, 180_000);

  function largestRequest(declaration) {
    const { properties = {}, required = [] } = inputSchemaOf(declaration);
    const given = { ...known, ...largest };
    const input = Object.entries(properties).flatMap(([field, { maximum }]) => {
      if (field === "limit" || field === "max_items") return [[field, maximum]];
      const narrows = ["key", "id", "document_id"].includes(field) && !required.includes(field);
      return field in given && !narrows ? [[field, given[field]]] : [];
    });
    return Object.fromEntries(input);
  }

  // A user's export has a limit of its own, and a scan for credentials is slow here and returns no contents.
  const reads = declarations.filter(
    ([name, declaration]) =>
      declaration.effect === "read" &&
      !["exportUser", "findCredentials"].includes(name) &&
      (inputSchemaOf(declaration).required ?? []).every((field) => field in known || field in largest),
  );

  test.each(reads)(
    "%s gives a bounded reply, or refuses",
    async (name, declaration) => {
      const reply = await owner[name](largestRequest(declaration)).catch((error) => error);
      if (reply instanceof Error) {
        // A list that has a cursor ends its page instead.
        expect("cursor" in declaration.input.shape ? [404] : [404, 413], reply.message).toContain(
          reply.status,
        );
      } else expect(JSON.stringify(reply).length).toBeLessThan(PAGE_BYTES + 3 * large.length);
    },
    60_000,
  );

  test.each([
    ["listFacts", "facts", { bank }],
    ["listNotes", "notes", { bank }],
    ["listPlans", "plans", { bank }],
    ["listProposals", "proposals", {}],
  ])(
    "the short pages of %s lose nothing",
    async (name, field, input) => {
      const items = await allPages(
        (cursor) => owner[name]({ ...input, cursor }),
        (page) => page[field],
      );
      const own = items.filter(({ key = "" }) => field !== "facts" || key.startsWith("fact"));
      expect(new Set(own.map(({ id, key }) => id ?? key)).size).toBe(COUNT);
      expect(own).toHaveLength(COUNT);
    },
    60_000,
  );
});
