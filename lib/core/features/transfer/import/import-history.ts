import { sql } from "drizzle-orm";
import type { PgInsertValue } from "drizzle-orm/pg-core";
import { v7 as uuidv7 } from "uuid";
import { can } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { newMemory } from "@/lib/core/memory/rows/change";
import { searchTextOf } from "@/lib/core/memory/rows/search-text";
import { type MemoryRow, memoryVersions } from "@/lib/db/schema/memories";
import { type MemoryRecord, writableFields } from "./records";

const ROWS_PER_INSERT = 200;

type VersionRow = PgInsertValue<typeof memoryVersions>;

/** The file's version numbers if they rise, gaps and all. Otherwise they are counted from 1. */
export function numberedHistory({ history = [], version }: MemoryRecord): {
  earlier: number[];
  current: number;
} {
  const given = [...history.map((old) => old.version ?? 0), version ?? 0];
  const rise = given.every((number, index) => number > (given[index - 1] ?? 0));
  const numbers = rise ? given : given.map((_number, index) => index + 1);
  return { earlier: numbers.slice(0, -1), current: numbers.at(-1) ?? 1 };
}

/** Gives memories that this import created the past that they had elsewhere. Returns how many versions that was. */
export async function insertHistory(
  ctx: BankContext,
  created: { row: MemoryRow; memory: MemoryRecord }[],
): Promise<number> {
  const versions: VersionRow[] = [];
  for (const { row, memory } of created) {
    for (const version of versionRows(ctx, row, memory)) {
      if (versions.push(version) === ROWS_PER_INSERT)
        await ctx.db.insert(memoryVersions).values(versions.splice(0));
    }
  }
  if (versions.length > 0) await ctx.db.insert(memoryVersions).values(versions);
  return created.reduce((sum, { memory }) => sum + (memory.history?.length ?? 0), 0);
}

function* versionRows(ctx: BankContext, current: MemoryRow, memory: MemoryRecord): Generator<VersionRow> {
  const { history = [] } = memory;
  const { earlier } = numberedHistory(memory);
  for (const [index, old] of history.entries()) {
    const row = newMemory(ctx, { ...writableFields(old), key: current.key });
    yield {
      ...row,
      id: uuidv7(),
      value: row.value ?? sql`'null'::jsonb`,
      memory_id: current.id,
      version: earlier[index] ?? index + 1,
      author: (can(ctx.actor, "memory:review") && old.author) || row.author,
      written_at: new Date(old.written_at ?? current.written_at),
      replaced_at: new Date(old.replaced_at ?? history[index + 1]?.written_at ?? current.written_at),
      search_text: searchTextOf(row),
    };
  }
}
