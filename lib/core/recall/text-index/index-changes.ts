import { sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { runPrepared } from "@/lib/core/kernel/request/prepared";
import type { Change } from "@/lib/core/memory/rows/change";
import { probed } from "@/lib/db/planner";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { TOKENIZER_VERSION } from "@/lib/db/schema/recall";
import { dateTermsOf, mentionedDateTerms } from "./date-terms";
import { isRankable, passagesOf } from "./passages-of";
import { type IndexedPassage, PostingEdits } from "./posting-edits";

type StoredPassage = {
  memory_id: string;
  number: number;
  ordinal: number;
  length: number;
  terms: string;
  date_terms: string;
};

type NewPassage = Omit<StoredPassage, "ordinal"> & { text: string };

/** Brings the text index up to date in the write's own transaction, under the bank's lock. */
export async function indexChanges(ctx: BankContext, changes: Change[]): Promise<void> {
  const affecting = changes.filter(affectsIndex);
  await reindex(
    ctx,
    affecting.flatMap(({ before }) => before?.id ?? []),
    affecting.flatMap(({ after }) => after ?? []),
  );
}

/** Takes the memories with these ids out of the index, and puts `current` in. */
export async function reindex(ctx: BankContext, outdatedIds: string[], current: MemoryRow[]): Promise<void> {
  const removed = await removePassages(ctx, outdatedIds);
  const incoming = current.filter(isRankable).flatMap(newPassagesOf);
  if (removed.length === 0 && incoming.length === 0) return;

  const edits = new PostingEdits();
  for (const passage of removed) edits.remove(asIndexed(passage));
  for (const passage of await storePassages(ctx, incoming, removed)) edits.add(asIndexed(passage));
  await edits.save(ctx);
}

function affectsIndex({ before, after }: Change): boolean {
  if (!before || !after) return true;
  return (
    before.version !== after.version || before.key !== after.key || isRankable(before) !== isRankable(after)
  );
}

function newPassagesOf(memory: MemoryRow): NewPassage[] {
  return passagesOf(memory).map(({ text, terms, extras }, number) => {
    const ownDate = number === 0 ? dateTermsOf(memory.memory_at) : [];
    const dateTerms = new Set([...ownDate, ...mentionedDateTerms(text, memory.memory_at)]);
    return {
      memory_id: memory.id,
      number,
      text,
      length: terms.length,
      terms: ` ${terms.concat(extras).join(" ")} `,
      date_terms: [...dateTerms].join(" "),
    };
  });
}

function asIndexed({ ordinal, number, length, terms, date_terms }: StoredPassage): IndexedPassage {
  return { ordinal, number, length, terms: `${terms} ${date_terms}`.split(" ").filter(Boolean) };
}

async function removePassages(ctx: BankContext, memoryIds: string[]): Promise<StoredPassage[]> {
  if (memoryIds.length === 0) return [];
  const remove = sql`
    delete from passages where bank_id = ${ctx.bank.id} and ${probed(sql`memory_id`, "uuid", memoryIds)}
    returning memory_id, number, ordinal, length, terms, date_terms`;
  return runPrepared<StoredPassage>(ctx, remove);
}

/** Stores the passages and the bank's new totals, and gives each passage its memory's ordinal. */
async function storePassages(
  ctx: BankContext,
  incoming: NewPassage[],
  removed: StoredPassage[],
): Promise<StoredPassage[]> {
  // An edited memory keeps its ordinal, so that editing does not spread the index over more blocks.
  const ordinals = new Map(removed.map(({ memory_id, ordinal }) => [memory_id, ordinal]));
  const newcomers = incoming.filter(({ memory_id, number }) => number === 0 && !ordinals.has(memory_id));
  // A negative ordinal counts back from the bank's next one, which only the statement knows.
  for (const [index, { memory_id }] of newcomers.entries()) ordinals.set(memory_id, index - newcomers.length);
  const rows = incoming.map((passage) => ({
    ...passage,
    ordinal: ordinals.get(passage.memory_id) as number,
  }));
  const termsIn = (passages: { length: number }[]): number =>
    passages.reduce((sum, { length }) => sum + length, 0);

  const nextOrdinal = sql`coalesce((select next_ordinal from index_totals where bank_id = ${ctx.bank.id}), 0) + ${newcomers.length}`;
  const store = sql`
    with stored as (
      insert into passages (bank_id, memory_id, number, ordinal, length, text, terms, date_terms, tokenizer)
      select ${ctx.bank.id}, memory_id, number, ordinal + case when ordinal < 0 then ${nextOrdinal} else 0 end, length, text, terms, date_terms,
        ${sql.raw(String(TOKENIZER_VERSION))}
      from json_populate_recordset(null::passages, ${JSON.stringify(rows)})
    )
    insert into index_totals as totals (bank_id, next_ordinal, passages, terms)
    values (${ctx.bank.id}, ${newcomers.length}, ${rows.length - removed.length}, ${termsIn(rows) - termsIn(removed)})
    on conflict (bank_id) do update set next_ordinal = totals.next_ordinal + excluded.next_ordinal,
      passages = totals.passages + excluded.passages, terms = totals.terms + excluded.terms
    returning next_ordinal`;
  const [totals] = await runPrepared<{ next_ordinal: number }>(ctx, store);
  for (const row of rows) if (row.ordinal < 0) row.ordinal += totals?.next_ordinal ?? 0;
  return rows;
}
