import { and, eq, getTableColumns, sql } from "drizzle-orm";
import { v7 as uuidv7 } from "uuid";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { runPrepared } from "@/lib/core/kernel/request/prepared";
import { anyOf } from "@/lib/db/by-bank";
import { listOf } from "@/lib/db/planner";
import { type MemoryRow, memories, memoryVersions } from "@/lib/db/schema/memories";
import { type Change, hasNewContents } from "../rows/change";
import { searchTextOf } from "../rows/search-text";

const COLUMNS = Object.keys(getTableColumns(memories));
const KEPT = Object.keys(getTableColumns(memoryVersions)).filter(
  (name) => !["memory_id", "id", "replaced_at"].includes(name),
);

function list(names: string[], print: (name: string) => string = (name) => name): ReturnType<typeof sql.raw> {
  return sql.raw(names.map((name) => print(`"${name}"`)).join(", "));
}

// A record set reads JSON null as SQL NULL, but null is a value that a memory can hold.
const INCOMING = list(COLUMNS, (name) => (name === '"value"' ? `coalesce("value", 'null')` : name));
const ALL_COLUMNS = list(COLUMNS);
const KEPT_COLUMNS = list(KEPT);
const OLD_COLUMNS = list(KEPT, (name) => `old.${name}`);
const OVERWRITE = list(
  COLUMNS.filter((name) => !["bank_id", "id", "key"].includes(name)),
  (name) => `${name} = excluded.${name}`,
);

/** Puts memories that joined a document at its end, in the order given. */
async function placeInDocuments(ctx: BankContext, rows: MemoryRow[]): Promise<void> {
  const joining = rows.filter((row) => row.document_id !== null && row.document_position === null);
  if (joining.length === 0) return;
  const { rows: ends } = await ctx.db.execute<{ document: string; last: number | null }>(sql`
    select document, (
      select max(document_position) from ${memories} where bank_id = ${ctx.bank.id} and document_id = document
    ) as last
    from unnest(${sql.param([...new Set(joining.map((row) => row.document_id))])}::text[]) as document`);
  const last = new Map<string | null, number>(ends.map((end) => [end.document, end.last ?? -1]));
  for (const { document_id, document_position } of rows) {
    if (document_position !== null)
      last.set(document_id, Math.max(document_position, last.get(document_id) ?? -1));
  }
  for (const row of joining) {
    row.document_position = (last.get(row.document_id) ?? -1) + 1;
    last.set(row.document_id, row.document_position);
  }
}

/** Writes the rows, and the versions that they replace. Each memory appears at most once. */
export async function storeChanges(ctx: BankContext, changes: Change[]): Promise<void> {
  const deleted = changes.flatMap(({ before, after }) => (before && !after ? [before.id] : []));
  if (deleted.length > 0) {
    await ctx.db.delete(memories).where(and(eq(memories.bank_id, ctx.bank.id), anyOf(memories.id, deleted)));
  }
  const written = changes.flatMap(({ after }) => (after ? [after] : []));
  if (written.length === 0) return;
  await placeInDocuments(ctx, written);

  const replaced = changes.flatMap((change) =>
    change.before && change.after && hasNewContents(change) ? [change.before.id] : [],
  );
  // Both parts of the statement see the rows as they were before it.
  const keepVersions = sql`
    with kept as (
      insert into ${memoryVersions} (memory_id, id, replaced_at, ${KEPT_COLUMNS})
      select old.id, replaced.version_id, ${ctx.now.toISOString()}, ${OLD_COLUMNS}
      from unnest(${listOf("uuid", replaced)}, ${listOf(
        "uuid",
        replaced.map(() => uuidv7()),
      )}) as replaced (memory_id, version_id)
      cross join lateral (
        select * from ${memories} where bank_id = ${ctx.bank.id} and id = replaced.memory_id limit 1
      ) as old
    )`;
  const rows = JSON.stringify(written.map((row) => ({ ...row, search_text: searchTextOf(row) })));
  await runPrepared(
    ctx,
    sql`
    ${replaced.length > 0 ? keepVersions : sql``}
    insert into ${memories} (${ALL_COLUMNS})
    select ${INCOMING} from jsonb_populate_recordset(null::memories, ${rows})
    ${changes.some(({ before, after }) => before && after) ? sql`on conflict (bank_id, id) do update set ${OVERWRITE}` : sql``}`,
  );
}
