import { and, eq, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { memoryColumns, readableBy } from "@/lib/core/memory/rows/lookup";
import { AS_WRITTEN } from "@/lib/db/planner";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";
import { groupBy } from "../../pieces";
import { provenanceOf } from "./provenance";

export type StoredSection = MemoryRow & { isEdited: boolean };

/**
 * What imports have put in the documents of these names, and in their numbered namesakes such as `notes (2)`.
 * What an agent has added to one is no section of a file.
 */
export async function storedSections(
  ctx: BankContext,
  names: string[],
): Promise<Map<string, StoredSection[]>> {
  const wanted = sql`unnest(${sql.param(names)}::text[]) wanted (name)`;
  const inDocuments = sql`bank_id = ${ctx.bank.id} and document_id >= wanted.name and document_id < wanted.name || ' )'`;
  // A file that was read whole used to get a key and no document.
  const wholeFiles = sql`bank_id = ${ctx.bank.id} and key = wanted.name and document_id is null`;
  const rows: MemoryRow[] = [];
  for (const match of [inDocuments, wholeFiles]) {
    const ids = sql`array(select found.id from ${wanted}, lateral (select id from memories where ${match} ${AS_WRITTEN}) found)`;
    const found = await ctx.db
      .select(memoryColumns)
      .from(memories)
      .where(and(eq(memories.bank_id, ctx.bank.id), sql`${memories.id} = any(${ids})`, readableBy(ctx)));
    for (const row of found) rows.push(row);
  }
  const provenance = await provenanceOf(ctx, rows);
  const sections = rows.flatMap((row) => {
    const { isEdited } = provenance.get(row.id) ?? {};
    return isEdited === undefined || row.kind === "note" ? [] : [{ ...row, isEdited }];
  });
  sections.sort((a, b) => (a.document_position ?? 0) - (b.document_position ?? 0));
  return groupBy(sections, (section) => section.document_id ?? section.key);
}
