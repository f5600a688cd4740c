import { and, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import type { CONTENT_FIELDS } from "@/lib/contract/content-fields";
import type { Version } from "@/lib/contract/schemas/memory";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { type MemoryRow, memories, memoryVersions, type VersionRow } from "@/lib/db/schema/memories";
import type { Fields } from "./change";

const { search_text: _searchText, ...rowColumns } = getTableColumns(memoryVersions);

/** Selects a `VersionRow`. */
export const versionColumns = rowColumns;

/** Joins `memory_versions` to `memories`. */
export const versionOfMemory: SQL = sql`${memories.bank_id} = ${memoryVersions.bank_id} and ${memories.id} = ${memoryVersions.memory_id}`;

export function versionsOf(ctx: BankContext, memoryId: string): SQL | undefined {
  return and(eq(memoryVersions.bank_id, ctx.bank.id), eq(memoryVersions.memory_id, memoryId));
}

/** The fields of a write that would bring these contents back, with their time. */
export function contentsOf(source: Pick<MemoryRow, (typeof CONTENT_FIELDS)[number]>): Fields {
  const { value, summary, description, tags, memory_type, parent_key, status, metadata } = source;
  return {
    value,
    summary,
    description,
    tags,
    memory_type,
    parent_key,
    status,
    metadata,
    memory_at: source.memory_at.toISOString(),
  };
}

export function toVersion({ bank_id: _bank, ...row }: VersionRow): Version {
  return {
    ...row,
    memory_at: row.memory_at.toISOString(),
    written_at: row.written_at.toISOString(),
    replaced_at: row.replaced_at.toISOString(),
  };
}
