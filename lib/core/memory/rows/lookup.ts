import { and, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import { can } from "@/lib/core/kernel/access/actor";
import type { BankContext, Context } from "@/lib/core/kernel/context/context";
import { runPrepared } from "@/lib/core/kernel/request/prepared";
import { anyOf } from "@/lib/db/by-bank";
import { columnList } from "@/lib/db/prepared";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";
import { NOT_WITHHELD, unexpiredAt } from "./live";

const { search_text: _searchText, ...rowColumns } = getTableColumns(memories);

/** Selects a `MemoryRow`. */
export const memoryColumns = rowColumns;
const ROW_COLUMNS = columnList(rowColumns);

/** Rows of `memories` that have not expired, and are not sensitive unless the actor may read those. */
export function readableBy(ctx: Context): SQL {
  const unexpired = unexpiredAt(ctx.now);
  return can(ctx.actor, "memory:sensitive") ? unexpired : sql`${unexpired} and not ${memories.is_sensitive}`;
}

/** The memories of this bank that the actor may see, archived ones included. Every read starts from this. */
export function visible(ctx: BankContext): SQL {
  const open =
    ctx.bank.role === "public" ? sql` and not ${memories.is_sensitive} and ${NOT_WITHHELD}` : sql``;
  return sql`(${eq(memories.bank_id, ctx.bank.id)} and ${readableBy(ctx)}${open})`;
}

export function findMemories(ctx: BankContext, condition: SQL | undefined): Promise<MemoryRow[]> {
  return ctx.db
    .select(memoryColumns)
    .from(memories)
    .where(and(visible(ctx), condition));
}

/** Every memory that a condition picks through a unique index, whether or not the actor may see it. */
export function probeMemories(ctx: BankContext, condition: SQL): Promise<MemoryRow[]> {
  return runPrepared<MemoryRow>(ctx, sql`select ${ROW_COLUMNS} from memories where ${condition}`);
}

export function memoryNotFound(hint: string): CairnError {
  return new CairnError("not_found", `Memory not found: ${hint}.`, { missing: "memory" });
}

export async function findByKey(ctx: BankContext, key: string): Promise<MemoryRow | undefined> {
  return (await probeMemories(ctx, sql`${visible(ctx)} and memories.key = ${key}`))[0];
}

export async function requireByKey(ctx: BankContext, key: string): Promise<MemoryRow> {
  const memory = await findByKey(ctx, key);
  if (!memory)
    throw memoryNotFound(
      `this bank has no key ${JSON.stringify(key.slice(0, 512))}. Search for it, or write it first`,
    );
  return memory;
}

/** The memories with these ids, in that order, or 404 if any is missing. */
export async function requireMemories(ctx: BankContext, ids: readonly string[]): Promise<MemoryRow[]> {
  const found = new Map(
    (await findMemories(ctx, anyOf(memories.id, ids))).map((memory) => [memory.id, memory]),
  );
  return ids.map((id) => {
    const memory = found.get(id);
    if (!memory) throw memoryNotFound(`this bank has no id ${id}. It may have been deleted`);
    return memory;
  });
}

export async function requireMemory(ctx: BankContext, id: string): Promise<MemoryRow> {
  return (await requireMemories(ctx, [id]))[0] as MemoryRow;
}

export function requireVersion(
  current: Pick<MemoryRow, "key" | "version"> | null | undefined,
  expected: number | undefined,
): void {
  const actual = current?.version ?? 0;
  if (expected === undefined || expected === actual) return;
  const state = current
    ? `${JSON.stringify(current.key)} is now at version ${actual}`
    : "That memory does not exist";
  throw new CairnError("version_conflict", `${state}, and if_version was ${expected}. Read it and retry.`, {
    current_version: actual,
  });
}
