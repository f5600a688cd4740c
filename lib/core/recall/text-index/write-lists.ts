import { type SQL, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { runPrepared } from "@/lib/core/kernel/request/prepared";
import { AS_WRITTEN, atPlaces, PLACE } from "@/lib/db/planner";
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

/** A field of the stored list that the row `list` names. */
function stored({ bank }: BankContext, field: SQL): SQL {
  return sql`(select ${field} from postings where bank_id = ${bank.id} and term = list.term and block = list.block)`;
}

/**
 * Stores rows of term, block, entries and place. An update in place mostly spares the index, and an emptied
 * list takes its term with it. Gives the places of the rows that have no entries, and so were left alone.
 */
async function replaceLists(ctx: BankContext, lists: SQL): Promise<number[]> {
  const replace = sql`
    with list as (${lists}), emptied as (
      delete from postings where ${atPlaces("postings", sql`array(select ${stored(ctx, PLACE)} from list where entries = '')`)}
    ), replaced as (
      insert into postings (bank_id, term, block, entries) select ${ctx.bank.id}, term, block, entries from list where entries <> ''
      on conflict (bank_id, term, block) do update set entries = excluded.entries
    )
    select place::int from list where entries is null`;
  return (await runPrepared<{ place: number }>(ctx, replace)).map(({ place }) => place);
}

export async function appendToLists(ctx: BankContext, edits: ListEdit[]): Promise<void> {
  const append = sql`
    insert into postings (bank_id, term, block, entries)
    select ${ctx.bank.id}, * from unnest(${namesOf(edits)}, ${entriesColumn(edits, "added")})
    on conflict (bank_id, term, block) do update set entries = postings.entries || excluded.entries`;
  await runPrepared(ctx, append);
}

/**
 * Cuts the removed entries out where they are stored, so that long lists need not travel. Gives the edits that it could
 * not make: their entries do not stand together, or the same bytes occur earlier across two other entries.
 */
export async function spliceLists(ctx: BankContext, edits: ListEdit[]): Promise<ListEdit[]> {
  const spliced = sql`
    select term, block, place, case when position(removed in entries) % ${ENTRY} = 1
      then overlay(entries placing '' from position(removed in entries) for length(removed)) || added end as entries
    from (
      select *, coalesce(${stored(ctx, sql`entries`)}, '') as entries
      from unnest(${namesOf(edits)}, ${entriesColumn(edits, "removed")}, ${entriesColumn(edits, "added")})
        with ordinality list(term, block, removed, added, place) ${AS_WRITTEN}) edit`;
  return (await replaceLists(ctx, spliced)).map((place) => edits[place - 1] as ListEdit);
}

/** Reads the lists, and writes them back without any entry of the removed memories. */
export async function rewriteLists(ctx: BankContext, edits: ListEdit[]): Promise<void> {
  if (edits.length === 0) return;
  const read = sql`
    select coalesce(${stored(ctx, sql`entries`)}, '') as entries
    from unnest(${namesOf(edits)}) with ordinality list(term, block, place) order by place`;
  const rewritten = (await runPrepared<{ entries: Buffer }>(ctx, read)).map(({ entries }, index) => {
    const { added, removed } = edits[index] as ListEdit;
    return Buffer.concat([withoutSlots(entries, new Set(removed.map(slotOf))), packEntries(added)]);
  });
  await replaceLists(
    ctx,
    sql`select * from unnest(${namesOf(edits)}, ${bytesColumn(rewritten)}) with ordinality list(term, block, entries, place)`,
  );
}
