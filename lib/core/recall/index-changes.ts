import { sql } from "drizzle-orm";
import type { MemoryRow } from "@/lib/db/schema/memories";
import type { Change } from "../memory/change";
import type { BankContext } from "../runner/context";
import { listOf, runPrepared } from "../runner/prepared";
import { forgetQueriesThatFound } from "../traces/forget-queries";
import { dateTermsOf, mentionedDateTerms } from "./text-index/date-terms";
import { isRankable, type Passage, passagesOf } from "./text-index/passages-of";
import { PostingEdits } from "./text-index/posting-edits";

type RemovedPassage = {
  memory_id: string;
  ordinal: number;
  length: number;
  terms: string;
  date_terms: string;
};

interface Addition {
  memory: MemoryRow;
  passages: Passage[];
}

/** Brings the text index up to date in the write's own transaction, under the bank's lock. */
export async function indexChanges(ctx: BankContext, changes: Change[]): Promise<void> {
  const deleted = changes.flatMap(({ before, after }) => (before && !after ? [before.id] : []));
  await forgetQueriesThatFound(ctx, deleted);

  const affecting = changes.filter(affectsIndex);
  const removed = await removePassages(
    ctx,
    affecting.flatMap(({ before }) => (before ? [before.id] : [])),
  );
  const additions = affecting
    .flatMap(({ after }) =>
      after && isRankable(after) ? [{ memory: after, passages: passagesOf(after) }] : [],
    )
    .filter(({ passages }) => passages.length > 0);
  if (removed.length === 0 && additions.length === 0) return;

  // An edited memory keeps its ordinal, so that editing does not spread the index over more blocks.
  const ordinals = new Map(removed.map((passage) => [passage.memory_id, passage.ordinal]));
  const newcomers = additions.filter(({ memory }) => !ordinals.has(memory.id));
  const firstOrdinal = await updateTotals(ctx, newcomers.length, additions, removed);
  for (const [index, { memory }] of newcomers.entries()) ordinals.set(memory.id, firstOrdinal + index);

  const edits = new PostingEdits();
  for (const { ordinal, terms, date_terms } of removed) {
    edits.remove(ordinal, `${terms} ${date_terms}`.split(" ").filter(Boolean));
  }
  const rows = additions.flatMap(({ memory, passages }) =>
    passages.map(({ text, terms }, number) => {
      const ordinal = ordinals.get(memory.id) as number;
      const ownDate = number === 0 ? dateTermsOf(memory.memory_at) : [];
      const dateTerms = [...new Set([...ownDate, ...mentionedDateTerms(text, memory.memory_at)])];
      edits.add(ordinal, number, terms.concat(dateTerms), terms.length);
      const stored = {
        text,
        length: terms.length,
        terms: ` ${terms.join(" ")} `,
        date_terms: dateTerms.join(" "),
      };
      return { memory_id: memory.id, number, ordinal, ...stored };
    }),
  );
  await insertPassages(ctx, rows);
  await edits.save(ctx);
}

function affectsIndex({ before, after }: Change): boolean {
  if (!before || !after) return true;
  return (
    before.version !== after.version || before.key !== after.key || isRankable(before) !== isRankable(after)
  );
}

async function removePassages(ctx: BankContext, memoryIds: string[]): Promise<RemovedPassage[]> {
  if (memoryIds.length === 0) return [];
  // Probing by id keeps the cost in step with the batch, even when the planner's statistics are stale.
  const rows = await runPrepared<RemovedPassage>(
    ctx,
    sql`
    delete from passages where ctid = any(array(
      select found.ctid
      from unnest(${listOf(
        "uuid",
        memoryIds.map(() => ctx.bank.id),
      )}, ${listOf("uuid", memoryIds)}) wanted(bank_id, id)
      cross join lateral (select ctid from passages where bank_id = wanted.bank_id and memory_id = wanted.id offset 0) found))
    returning memory_id, ordinal, length, terms, date_terms`,
  );
  return rows;
}

/** Gives the first of the `newcomers` ordinals that it reserves. */
async function updateTotals(
  ctx: BankContext,
  newcomers: number,
  additions: Addition[],
  removed: RemovedPassage[],
): Promise<number> {
  const added = additions.flatMap(({ passages }) => passages);
  const terms =
    added.reduce((sum, passage) => sum + passage.terms.length, 0) -
    removed.reduce((sum, passage) => sum + passage.length, 0);
  const rows = await runPrepared<{ next_ordinal: number }>(
    ctx,
    sql`
    insert into index_totals as totals (bank_id, next_ordinal, passages, terms)
    values (${ctx.bank.id}, ${newcomers}, ${added.length - removed.length}, ${terms})
    on conflict (bank_id) do update set next_ordinal = totals.next_ordinal + excluded.next_ordinal,
      passages = totals.passages + excluded.passages, terms = totals.terms + excluded.terms
    returning next_ordinal`,
  );
  return (rows[0]?.next_ordinal ?? 0) - newcomers;
}

async function insertPassages(ctx: BankContext, rows: object[]): Promise<void> {
  if (rows.length === 0) return;
  await runPrepared(
    ctx,
    sql`
    insert into passages (bank_id, memory_id, number, ordinal, length, text, terms, date_terms)
    select ${ctx.bank.id}, memory_id, number, ordinal, length, text, terms, date_terms
    from json_populate_recordset(null::passages, ${JSON.stringify(rows)})`,
  );
}
