import { and, between, gt, type SQL, sql } from "drizzle-orm";
import type { Memory } from "@/lib/contract/schemas/memory";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { firstRows } from "@/lib/core/kernel/request/paging";
import { NOT_WITHHELD } from "@/lib/core/memory/rows/live";
import { memoryColumns, visible } from "@/lib/core/memory/rows/lookup";
import { toMemory } from "@/lib/core/memory/rows/present";
import { memories } from "@/lib/db/schema/memories";
import { inPieces, PAGE_ROWS } from "../pieces";

/** A bank's memories by id, which is the order they were made in, a few megabytes at a time. */
export async function* readMemories(ctx: BankContext, condition?: SQL): AsyncGenerator<Memory[]> {
  const size = sql<number>`octet_length(${memories.search_text}) + octet_length(${memories.metadata}::text)`;
  const wanted = and(visible(ctx), condition);
  let after: string | undefined;
  do {
    const page = await ctx.db
      .select({ id: memories.id, size })
      .from(memories)
      .where(and(wanted, after === undefined ? undefined : gt(memories.id, after)))
      .orderBy(memories.id)
      .limit(firstRows(PAGE_ROWS));
    for (const piece of inPieces(page)) {
      const range = between(memories.id, piece[0]?.id ?? "", piece.at(-1)?.id ?? "");
      const rows = await ctx.db
        .select(memoryColumns)
        .from(memories)
        .where(and(wanted, range))
        .orderBy(memories.id);
      yield rows.map(toMemory);
    }
    after = page[PAGE_ROWS - 1]?.id;
  } while (after !== undefined);
}

/** For formats that cannot say "withheld": importing them must not bring a rejected note into recall. */
export function readCurrentMemories(ctx: BankContext): AsyncGenerator<Memory[]> {
  return readMemories(ctx, NOT_WITHHELD);
}
