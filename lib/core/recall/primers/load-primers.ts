import { and, eq, or } from "drizzle-orm";
import { plainText } from "@/lib/contract/json";
import type { BlockPrimer } from "@/lib/contract/memory-block";
import type { Context } from "@/lib/core/kernel/context/context";
import { requireRoomFor } from "@/lib/core/memory/rows/page-bytes";
import { anyOf } from "@/lib/db/by-bank";
import { memories } from "@/lib/db/schema/memories";
import { type Search, stateFilters } from "../search/search";

export interface LoadedPrimer extends BlockPrimer {
  id: string;
  bank_id: string;
  version: number;
}

/** Each key in each bank, in bank order and then key order. A missing or empty primer is skipped. */
export async function loadPrimers(ctx: Context, search: Search, keys: string[]): Promise<LoadedPrimer[]> {
  if (keys.length === 0 || search.banks.length === 0) return [];
  const { id, bank_id, key, version, value } = memories;
  const inBanks = search.banks.map(({ bank }) =>
    and(
      eq(bank_id, bank.id),
      anyOf(key, keys),
      ...stateFilters(search, bank, ctx.now).map((filter) => filter.passes),
    ),
  );
  const where = and(or(...inBanks), eq(memories.kind, "primer"));
  const { valueBytes, replyBytes } = ctx.cairn.settings.limits;
  if (keys.length * inBanks.length * valueBytes > replyBytes)
    await requireRoomFor(ctx, where, "Name fewer primers or banks.");
  const rows = await ctx.db.select({ id, bank_id, key, version, value }).from(memories).where(where);

  return search.banks.flatMap(({ bank }) =>
    rows
      .filter((row) => row.bank_id === bank.id)
      .sort((a, b) => keys.indexOf(a.key) - keys.indexOf(b.key))
      .map(({ value, ...row }) => ({
        ...row,
        bank: bank.name,
        content: plainText(value),
      }))
      .filter(({ content }) => content.trim() !== ""),
  );
}
