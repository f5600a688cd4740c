import { type SQL, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/runner/context";
import { runPrepared } from "../../runner/prepared";
import { BLOCK_SIZE, blockOf, encodeEntry, packEntries, withoutSlots } from "./entries";

interface ListEdit {
  term: string;
  block: number;
  added: number[];
  removedSlots?: Set<number>;
}

type StoredList = { term: string; block: number; entries: Buffer };

const ROWS_PER_STATEMENT = 20_000;

/** Collects changes to posting lists, so that a batch of memories writes each list once. */
export class PostingEdits {
  private readonly byBlock = new Map<number, Map<string, ListEdit>>();

  add(ordinal: number, passage: number, terms: readonly string[], length: number): void {
    const counts = new Map<string, number>();
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
    for (const [term, count] of counts)
      this.list(term, ordinal).added.push(encodeEntry(ordinal, passage, count, length));
  }

  remove(ordinal: number, terms: readonly string[]): void {
    for (const term of terms) {
      const list = this.list(term, ordinal);
      list.removedSlots ??= new Set();
      list.removedSlots.add(ordinal % BLOCK_SIZE);
    }
  }

  async save(ctx: BankContext): Promise<void> {
    const lists = [...this.byBlock.values()].flatMap((byTerm) => [...byTerm.values()]);
    for (let start = 0; start < lists.length; start += ROWS_PER_STATEMENT) {
      const batch = lists.slice(start, start + ROWS_PER_STATEMENT);
      // Lists that only grow need not be read, unless others are read anyway: one statement then writes them all.
      if (batch.some((list) => list.removedSlots)) await rewriteLists(ctx, batch);
      else await appendToLists(ctx, batch);
    }
  }

  private list(term: string, ordinal: number): ListEdit {
    const block = blockOf(ordinal);
    const byTerm = this.byBlock.get(block) ?? new Map<string, ListEdit>();
    this.byBlock.set(block, byTerm);
    let list = byTerm.get(term);
    if (!list) {
      list = { term, block, added: [] };
      byTerm.set(term, list);
    }
    return list;
  }
}

/** No term holds a space, and joined text is far cheaper to send than an array of thousands of strings. */
function column(values: (string | number)[]): SQL {
  return sql`string_to_array((select ${values.join(" ")}::text), ' ')`;
}

/** The rows `list(term, block, entries)`. */
function listRows(lists: StoredList[]): SQL {
  const terms = column(lists.map((list) => list.term));
  const blocks = column(lists.map((list) => list.block));
  // The prefix makes it a bytea, and keeps an empty list from being an empty string.
  const entries = column(lists.map((list) => `\\x${list.entries.toString("hex")}`));
  return sql`unnest(${terms}, ${blocks}::int[], ${entries}::bytea[]) list(term, block, entries)`;
}

async function appendToLists(ctx: BankContext, edits: ListEdit[]): Promise<void> {
  const lists = edits.map(({ term, block, added }) => ({ term, block, entries: packEntries(added) }));
  const append = sql`
    insert into postings (bank_id, term, block, entries) select ${ctx.bank.id}, * from ${listRows(lists)}
    on conflict (bank_id, term, block) do update set entries = postings.entries || excluded.entries`;
  await runPrepared(ctx, append);
}

async function readLists(ctx: BankContext, edits: ListEdit[]): Promise<Buffer[]> {
  const read = sql`
    select (select entries from postings where bank_id = ${ctx.bank.id} and term = list.term and block = list.block)
    from unnest(${column(edits.map((edit) => edit.term))}, ${column(edits.map((edit) => edit.block))}::int[])
      with ordinality list(term, block, place)
    order by place`;
  const rows = await runPrepared<{ entries: Buffer | null }>(ctx, read);
  return rows.map(({ entries }) => entries ?? Buffer.alloc(0));
}

/** Updates the lists in place, which mostly spares their index. An emptied list takes its term with it. */
async function rewriteLists(ctx: BankContext, edits: ListEdit[]): Promise<void> {
  const stored = await readLists(ctx, edits);
  const lists = edits.flatMap(({ term, block, added, removedSlots }, index) => {
    const before = stored[index] as Buffer;
    const entries = Buffer.concat([
      removedSlots ? withoutSlots(before, removedSlots) : before,
      packEntries(added),
    ]);
    return entries.equals(before) ? [] : [{ term, block, entries }];
  });
  if (lists.length === 0) return;
  const write = sql`
    with list as (select * from ${listRows(lists)}), emptied as (
      delete from postings where ctid = any(array(
        select (select ctid from postings where bank_id = ${ctx.bank.id} and term = list.term and block = list.block)
        from list where entries = ''))
    )
    insert into postings (bank_id, term, block, entries) select ${ctx.bank.id}, * from list where entries <> ''
    on conflict (bank_id, term, block) do update set entries = excluded.entries`;
  await runPrepared(ctx, write);
}
