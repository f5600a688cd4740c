import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { freshBank, manualClock } from "@/lib/testing";
import { openTestCairn } from "@/lib/testing/database";

const clock = manualClock();
let cairn;
beforeAll(async () => {
  cairn = await openTestCairn({ clock });
});
afterAll(() => cairn.close());

const write = fc.record({
  actor: fc.nat(2),
  key: fc.constantFrom("a", "b", "c", "d", "e", "f"),
  fields: fc.record(
    {
      value: fc.constantFrom("one", "two", null, { n: 3 }),
      tags: fc.subarray(["x", "y"]),
      tier: fc.constantFrom("working", "longterm"),
      priority: fc.constantFrom(10, 90),
      is_archived: fc.boolean(),
    },
    { requiredKeys: [] },
  ),
});

function held({ value, tags, memory_at, tier, priority, is_archived }) {
  return { value, tags, memory_at, tier, priority, is_archived };
}

function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}

test("the past is what was seen then, and a rollback touches only its actor's memories and can be undone", async () => {
  const property = fc.asyncProperty(fc.array(write, { minLength: 6, maxLength: 14 }), async (writes) => {
    const { owner, bank, newKey } = await freshBank({ cairn });
    const keys = [
      await newKey({ permissions: ["memory:write"] }),
      await newKey({ permissions: ["memory:write"] }),
    ];
    const actors = [keys[0].agent, keys[1].agent, owner];
    const moments = [];
    async function observe() {
      const { memories } = await owner.listMemories({ bank, scope: "all" });
      const seen = Object.fromEntries(memories.map((memory) => [memory.key, memory]));
      moments.push({ at: clock().toISOString(), seen });
      clock.advance(1000);
      return seen;
    }

    let prior = await observe();
    const firstFound = new Map();
    const editedByOthers = new Set();
    for (const { actor, key, fields } of writes) {
      const found = prior[key];
      await actors[actor].putMemory({ bank, key, ...(found ? {} : { value: "new" }), ...fields });
      prior = await observe();
      if (JSON.stringify(found) === JSON.stringify(prior[key])) continue;
      if (actor === 0 && !firstFound.has(key)) firstFound.set(key, found);
      if (actor !== 0 && firstFound.has(key)) editedByOthers.add(key);
    }

    const report = await owner.rollBack({ bank, key_id: keys[0].id });
    const rolledBack = await observe();
    for (const [key, memory] of Object.entries(rolledBack)) {
      const original = firstFound.get(key);
      if (!firstFound.has(key) || !report.changed.includes(key)) expect(memory).toEqual(prior[key]);
      if (!firstFound.has(key) || editedByOthers.has(key)) continue;
      expect(held(memory)).toEqual(original ? held(original) : { ...held(prior[key]), is_archived: true });
    }
    expect(report.conflicts.filter((key) => !editedByOthers.has(key))).toEqual([]);

    if (report.rollback_id) await owner.rollBack({ bank, request_id: report.rollback_id });
    expect(mapValues(await observe(), held)).toEqual(mapValues(prior, held));

    for (const { at, seen } of moments) {
      const { memories } = await owner.viewPast({ bank, at });
      const past = memories.map(({ key, snapshot }) => [key, held({ ...snapshot, ...snapshot.contents })]);
      expect(Object.fromEntries(past)).toEqual(mapValues(seen, held));
    }
  });
  await fc.assert(property, { seed: 20260301, numRuns: 12, endOnFailure: true });
}, 120_000);
