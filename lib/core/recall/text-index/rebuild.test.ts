import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { drainJobs } from "@/lib/testing/drain-jobs";
import { bankWith, numbered } from "@/lib/testing/recall";
import { findOutdatedIndexes, rebuildIndex, startRebuilds } from "./rebuild";

const MEMORIES = {
  ...numbered(450, (n) => `Note ${n} about ferries`),
  lamp: "Нина любит зелёную лампу",
  long: `${"Filler sentence. ".repeat(5000)}The kettle broke.`,
};

/** A bank as a tokenizer without stems would have indexed it. */
async function outdatedBank() {
  const fixture = await bankWith(MEMORIES);
  const { bank, cairn } = fixture;
  const { db } = cairn.database;
  await db.execute(sql`delete from postings where bank_id = ${bank} and term like '~%'`);
  await db.execute(
    sql`update passages set tokenizer = 1, terms = regexp_replace(terms, '~[^ ]* ', '', 'g') where bank_id = ${bank}`,
  );
  return fixture;
}

async function indexOf({ bank, cairn }: Awaited<ReturnType<typeof bankWith>>) {
  const { rows } = await cairn.database.db.execute(sql`
    select (select json_object_agg(term, octet_length(entries)) from postings where bank_id = ${bank} and term not like '@%') as lists,
      (select array_agg(distinct tokenizer) from passages where bank_id = ${bank}) as tokenizers, passages, terms
    from index_totals where bank_id = ${bank}`);
  return rows[0];
}

test("an outdated index serves recalls and writes, counts as pending, and ends as if written afresh", async () => {
  const outdated = await outdatedBank();
  const { owner, bank, cairn, keys } = outdated;
  await drainJobs(cairn);
  await startRebuilds(cairn);
  expect((await owner.getBank({ bank })).pending_jobs).toBe(1);
  expect([await keys("лампу"), await keys("лампой нины")]).toEqual([["lamp"], []]);

  await owner.putMemory({ bank, key: "n3", value: "Now about trams" });
  await owner.deleteMemoryByKey({ bank, key: "n4" });
  await drainJobs(cairn);

  expect((await owner.getBank({ bank })).pending_jobs).toBe(0);
  expect([await keys("лампой нины"), await keys("kettle")]).toEqual([["lamp"], ["long"]]);
  const { n4: _deleted, ...kept }: Record<string, string> = { ...MEMORIES, n3: "Now about trams" };
  expect(await indexOf(outdated)).toEqual(await indexOf(await bankWith(kept)));
});

test("a rebuild that was cut off is found again, and two at once do no harm", async () => {
  const outdated = await outdatedBank();
  const { bank: bankId, cairn } = outdated;
  const { signal } = new AbortController();
  let steps = 0;
  const afterOneStep = Object.assign(new AbortController().signal, {
    throwIfAborted: () => {
      if (steps++ === 1) throw new Error("stopped");
    },
  });
  await expect(rebuildIndex.run(cairn, { bankId, data: {}, signal: afterOneStep })).rejects.toThrow(
    "stopped",
  );
  expect((await indexOf(outdated)).tokenizers).toHaveLength(2);

  await findOutdatedIndexes.run(cairn, { signal });
  expect((await outdated.owner.getBank({ bank: bankId })).pending_jobs).toBeGreaterThan(0);
  await Promise.all([drainJobs(cairn), rebuildIndex.run(cairn, { bankId, data: {}, signal })]);
  expect(await indexOf(outdated)).toEqual(await indexOf(await bankWith(MEMORIES)));
});
