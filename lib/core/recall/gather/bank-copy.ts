import { sql } from "drizzle-orm";
import type { Context } from "@/lib/core/kernel/context/context";
import { type Connection, MAX_FAN_OUT } from "../entities/find-connected";
import { eligibleIn, type Search, type SearchedBank } from "../search/search";
import type { Passage } from "../signals/candidate";
import type { PostingList } from "../text-index/read-postings";
import { PASSAGE_ROW, type PassageRow, toPassage } from "./passage";

/** Beside their text, with what the signals note about a passage. */
const BYTES_EACH = { passage: 1000, list: 100, edge: 100 };
/** Archived memories have mentions and links too, so a small index does not bound them. */
const MAX_EDGES = 50_000;

type Stored = {
  passages: [ordinal: number, number: number, expiresAt: number | null, passage: PassageRow][] | null;
  lists: [term: string, block: number, hex: string][] | null;
  entities: [entity: string, count: number, ids: string[] | null][] | null;
  linked: string[];
};

/** One bank's text index, the passages that pass a search's filters, and who shares a rare entity, held in memory. */
export class BankCopy {
  /** When the first of its memories expires. */
  expiresAt = Number.POSITIVE_INFINITY;
  bytes = 0;
  /** Each memory's passages, by their number. */
  readonly byOrdinal = new Map<number, Passage[]>();
  readonly byId = new Map<string, Passage[]>();
  /** First passages, by document and then position. */
  readonly byDocument = new Map<string | null, Map<number | null, Passage>>();
  private readonly lists = new Map<string, [block: number, hex: string][]>();
  private readonly entitiesOf = new Map<string, [entity: string, ids: string[]][]>();
  /** The memories with a link or a parent, or undefined if there were too many edges to copy. */
  private readonly linked: Set<string> | undefined;

  static async load(ctx: Context, search: Search, searched: SearchedBank): Promise<BankCopy> {
    const { id } = searched.bank;
    const { rows } = await ctx.db.execute<Stored>(sql`
      select (
        select json_agg(json_build_array(
          passage.ordinal, passage.number, round(date_part('epoch', memories.expires_at) * 1000)::int8, ${PASSAGE_ROW}))
        from passages passage, lateral (
          select * from memories where bank_id = passage.bank_id and id = passage.memory_id limit 1) memories
        where passage.bank_id = ${id} and ${eligibleIn(search, searched, ctx.now)}
      ) as passages, (
        select json_agg(json_build_array(term, block, encode(entries, 'hex'))) from postings where bank_id = ${id}
      ) as lists, (
        select json_agg(json_build_array(entity, count, case when count between 2 and ${MAX_FAN_OUT + 1} then ids end)) from (
          select entity, count(*), array_agg(memory_id) as ids
          from (select entity, memory_id from mentions where bank_id = ${id} limit ${MAX_EDGES}) mention group by entity) shared
      ) as entities, array(
        select unnest(array[from_id, to_id]) from links where bank_id = ${id}
        union all select id from memories where bank_id = ${id} and parent_key is not null limit ${MAX_EDGES}
      ) as linked`);
    return new BankCopy(rows[0] as Stored);
  }

  private constructor({ passages, lists, entities, linked }: Stored) {
    for (const row of passages ?? []) this.addPassage(...row);
    for (const [term, block, hex] of lists ?? []) {
      append(this.lists, term, [block, hex]);
      this.bytes += BYTES_EACH.list + hex.length;
    }
    let edges = linked.length;
    for (const [entity, count, ids] of entities ?? []) {
      edges += count;
      if (ids) for (const id of ids) append(this.entitiesOf, id, [entity, ids]);
    }
    this.bytes += BYTES_EACH.edge * edges;
    this.linked = edges < MAX_EDGES ? new Set(linked) : undefined;
  }

  listsOf(term: string, bank: number): PostingList[] {
    return (this.lists.get(term) ?? []).map(([block, hex]) => ({
      bank,
      term,
      block,
      entries: Buffer.from(hex, "hex"),
    }));
  }

  /** Undefined if only the database knows. */
  connectedTo(id: string, seed: number): Connection[] | undefined {
    if (!this.linked || this.linked.has(id)) return undefined;
    return (this.entitiesOf.get(id) ?? []).flatMap(([entity, ids]) =>
      ids
        .filter((other) => other !== id)
        .map((other) => ({ seed, id: other, entity, among: ids.length - 1 })),
    );
  }

  private addPassage(ordinal: number, number: number, expiresAt: number | null, row: PassageRow): void {
    const passage = toPassage(row);
    const ofMemory = this.byOrdinal.get(ordinal) ?? [];
    ofMemory[number] = passage;
    this.byOrdinal.set(ordinal, ofMemory);
    this.byId.set(passage.id, ofMemory);
    if (number === 0 && passage.documentId !== null) {
      const members = this.byDocument.get(passage.documentId) ?? new Map();
      this.byDocument.set(passage.documentId, members.set(passage.position, passage));
    }
    this.expiresAt = Math.min(this.expiresAt, expiresAt ?? this.expiresAt);
    this.bytes += BYTES_EACH.passage + 2 * (passage.text.length + passage.terms.length);
  }
}

function append<Item>(lists: Map<string, Item[]>, name: string, item: Item): void {
  const list = lists.get(name);
  if (list) list.push(item);
  else lists.set(name, [item]);
}
