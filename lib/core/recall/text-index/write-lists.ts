import { type SQL, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { runPrepared } from "@/lib/core/kernel/request/prepared";
import { ENTRY_BYTES, packEntries, slotOf, withoutSlots } from "./entries";

export interface ListEdit {
  term: string;
  block: number;
  added: number[];
  removed: number[];
}

const ENTRY = sql.raw(String(ENTRY_BYTES));

/** No term holds a space, and joined text is far cheaper to send than an array of thousands of strings. */
function column(values: (string | number)[]): SQL {
  return sql`string_to_array((select ${values.join(" ")}::text), ' ')`;
}

/** Two columns: each list's term and block. */
function namesOf(edits: ListEdit[]): SQL {
  return sql`${column(edits.map(({ term }) => term))}, ${column(edits.map(({ block }) => block))}::int[]`;
}

function bytesColumn(values: Buffer[]): SQL {
  return sql`${column(values.map((bytes) => `\\x${bytes.toString("hex")}`))}::bytea[]`;
}

function entriesColumn(edits: ListEdit[], side: "added" | "removed"): SQL {
  return bytesColumn(edits.map((edit) => packEntries(edit[side])));
}

/** True of the row of `postings` that the row `list` names. */
function isListed({ bank }: BankContext): SQL {
  return sql`postings.bank_id = ${bank.id} and postings.term = list.term and postings.block = list.block`;
}

function append(ctx: BankContext, edits: ListEdit[]): SQL {
  return sql`
    insert into postings (bank_id, term, block, entries)
    select ${ctx.bank.id}, * from unnest(${namesOf(edits)}, ${entriesColumn(edits, "added")})
    on conflict (bank_id, term, block) do update set entries = postings.entries || excluded.entries`;
}

export async function appendToLists(ctx: BankContext, edits: ListEdit[]): Promise<void> {
  await runPrepared(ctx, append(ctx, edits));
}

/**
 * Cuts the removed entries out where they are stored, so that long lists need not travel. An update in place mostly
 * spares the index, and an emptied list takes its term with it. Gives the edits that it could not make: their entries
 * do not stand together, or the same bytes occur earlier across two other entries.
 */
export async function spliceLists(ctx: BankContext, edits: ListEdit[]): Promise<ListEdit[]> {
  const cuts = edits.filter(({ removed }) => removed.length > 0);
  const additions = edits.filter(({ removed }) => removed.length === 0);
  const list = sql`unnest(${namesOf(cuts)}, ${entriesColumn(cuts, "removed")}, ${entriesColumn(cuts, "added")})
    with ordinality list(term, block, removed, added, place)`;
  const isEmptied = sql`(entries = removed and added = '')`;
  const splice = sql`
    with appended as (${append(ctx, additions)}), emptied as (
      delete from postings using ${list} where ${isListed(ctx)} and ${isEmptied} returning place
    ), spliced as (
      update postings set entries = overlay(entries placing '' from position(removed in entries) for length(removed)) || added
      from ${list} where ${isListed(ctx)} and position(removed in entries) % ${ENTRY} = 1 and not ${isEmptied} returning place
    )
    select array(select place::int from emptied union all select place::int from spliced) as made`;
  const made = new Set((await runPrepared<{ made: number[] }>(ctx, splice))[0]?.made);
  return cuts.filter((_, index) => !made.has(index + 1));
}

/** Takes the lists out, and writes them back without any entry of the removed memories. */
export async function rewriteLists(ctx: BankContext, edits: ListEdit[]): Promise<void> {
  if (edits.length === 0) return;
  const take = sql`
    delete from postings using unnest(${namesOf(edits)}) with ordinality list(term, block, place)
    where ${isListed(ctx)} returning place::int, entries`;
  const taken = await runPrepared<{ place: number; entries: Buffer }>(ctx, take);
  const stored = new Map(taken.map(({ place, entries }) => [place - 1, entries]));
  const lists = edits
    .map((edit, index) => {
      const kept = withoutSlots(stored.get(index) ?? Buffer.alloc(0), new Set(edit.removed.map(slotOf)));
      return { ...edit, entries: Buffer.concat([kept, packEntries(edit.added)]) };
    })
    .filter(({ entries }) => entries.length > 0);
  await runPrepared(
    ctx,
    sql`insert into postings (bank_id, term, block, entries)
      select ${ctx.bank.id}, * from unnest(${namesOf(lists)}, ${bytesColumn(lists.map(({ entries }) => entries))})`,
  );
}
