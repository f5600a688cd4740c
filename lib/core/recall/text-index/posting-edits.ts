import type { BankContext } from "@/lib/core/kernel/context/context";
import { blockOf, encodeEntry } from "./entries";
import { appendToLists, type ListEdit, rewriteLists, spliceLists } from "./write-lists";

/** A passage as the index sees it. */
export interface IndexedPassage {
  ordinal: number;
  number: number;
  /** Its words and then its dates. */
  terms: readonly string[];
  /** In words. */
  length: number;
}

const ROWS_PER_STATEMENT = 20_000;

/** Collects changes to posting lists, so that a batch of memories writes each list once. */
export class PostingEdits {
  private readonly byBlock = new Map<number, Map<string, ListEdit>>();

  add(passage: IndexedPassage): void {
    this.note("added", passage);
  }

  remove(passage: IndexedPassage): void {
    this.note("removed", passage);
  }

  async save(ctx: BankContext): Promise<void> {
    const lists = [...this.byBlock.values()].flatMap((byTerm) => [...byTerm.values()]);
    for (let start = 0; start < lists.length; start += ROWS_PER_STATEMENT) {
      const batch = lists.slice(start, start + ROWS_PER_STATEMENT);
      if (batch.every(({ removed }) => removed.length === 0)) await appendToLists(ctx, batch);
      else await rewriteLists(ctx, await spliceLists(ctx, batch));
    }
  }

  private note(side: "added" | "removed", { ordinal, number, terms, length }: IndexedPassage): void {
    const counts = new Map<string, number>();
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
    const block = blockOf(ordinal);
    const byTerm = this.byBlock.get(block) ?? new Map<string, ListEdit>();
    this.byBlock.set(block, byTerm);
    for (const [term, count] of counts) {
      const list = byTerm.get(term) ?? { term, block, added: [], removed: [] };
      byTerm.set(term, list);
      list[side].push(encodeEntry(ordinal, number, count, length));
    }
  }
}
