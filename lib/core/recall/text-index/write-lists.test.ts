import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { asJob } from "@/lib/core/kernel/request/scope";
import { freshBank } from "@/lib/testing";
import { packEntries } from "./entries";
import { appendToLists, rewriteLists, spliceLists } from "./write-lists";

// Stored low byte first, the end of the first and the start of the second spell the third.
const [first, second, third] = [0x0201_0000, 0x0020_0403, 0x0403_0201];

test.each([
  ["the only entry", [first], [first], [], undefined],
  ["one entry, for another", [first, second], [first], [third], [second, third]],
  ["nothing, from a list that is new", [], [], [third], [third]],
  ["entries that stand apart", [first, second, third], [first, third], [], [second]],
  ["an entry whose bytes also span two others", [first, second, third], [third], [], [first, second]],
])("removing %s", async (_, stored, removed, added, left) => {
  const { cairn, bank } = await freshBank();
  const list = { term: "tea", block: 0 };
  const rows = await asJob(cairn, "test", bank, async (ctx) => {
    if (stored.length > 0) await appendToLists(ctx, [{ ...list, added: stored, removed: [] }]);
    await rewriteLists(ctx, await spliceLists(ctx, [{ ...list, added, removed }]));
    return (await ctx.db.execute(sql`select entries from postings where bank_id = ${bank}`)).rows;
  });
  expect(rows).toEqual(left ? [{ entries: packEntries(left) }] : []);
});
