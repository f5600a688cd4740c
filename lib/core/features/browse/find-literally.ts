import { and, eq, type SQL, sql } from "drizzle-orm";
import type { MemoryFilters } from "@/lib/contract/schemas/memory";
import type { OpenedBank } from "@/lib/core/kernel/access/bank-role";
import type { Context } from "@/lib/core/kernel/context/context";
import { firstRows } from "@/lib/core/kernel/request/paging";
import { tokenize } from "@/lib/core/kernel/text/tokenize";
import { NOT_WITHHELD } from "@/lib/core/memory/rows/live";
import { readableBy } from "@/lib/core/memory/rows/lookup";
import { containsText } from "@/lib/core/memory/rows/search-text";
import { eachBank } from "@/lib/db/by-bank";
import { memories } from "@/lib/db/schema/memories";

export type Place = { bank_id: string; id: string };

interface LiteralSearch extends Pick<MemoryFilters, "scope" | "kind"> {
  banks: OpenedBank[];
  /** A memory must hold each of these. */
  parts: string[];
  where: SQL | undefined;
  limit: number;
}

const MOST_PARTS = 12;

/** The words of a query that say something, as they were typed. */
export function partsOf(query: string): string[] {
  const words = query.split(/\s+/).map((word) => word.replace(/^["'“(¿]+|["'”),.?!:;]+$/g, "") || word);
  const telling = words.filter((word) => word && tokenize(word)[0]?.kind !== "stop");
  return [...new Set(telling.length > 0 ? telling : [query])].filter(Boolean).slice(0, MOST_PARTS);
}

/** The latest memories that hold every part, in the same sense as a bank's list. */
export async function findLiterally(ctx: Context, search: LiteralSearch): Promise<Place[]> {
  const { banks, parts, scope, kind, where, limit } = search;
  const ids = banks.map(({ id }) => id);
  const strangers = banks.filter(({ role }) => role === "public").map(({ id }) => id);
  const matches = and(
    readableBy(ctx),
    sql`(memories.bank_id <> all(${sql.param(strangers)}::uuid[]) or (not memories.is_sensitive and ${NOT_WITHHELD}))`,
    scope === "all" ? undefined : eq(memories.is_archived, scope === "archived"),
    scope === "active" && kind !== "note" ? NOT_WITHHELD : undefined,
    where,
    ...parts.map((part) => containsText(memories.search_text, part)),
  );
  const { rows } = await ctx.db.execute<Place>(sql`
    select found.bank_id, found.id from ${eachBank(ids)} searched, lateral (
      select bank_id, id, memory_at from memories where bank_id = searched.bank_id and ${matches}
      order by memory_at desc, id desc limit ${firstRows(limit)}) found
    order by found.memory_at desc, found.id desc limit ${limit}`);
  return rows;
}
