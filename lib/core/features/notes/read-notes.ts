import { and, eq, inArray, not, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import { isUuid } from "@/lib/contract/schemas/common";
import type { Note } from "@/lib/contract/schemas/store";
import { namespaceText } from "@/lib/core/features/banks/namespaces";
import type { BankContext, Context } from "@/lib/core/kernel/context/context";
import { jsonbText } from "@/lib/core/kernel/text/canonical-json";
import { memoryColumns, readableBy } from "@/lib/core/memory/rows/lookup";
import { contentBytes } from "@/lib/core/memory/rows/page-bytes";
import { provenanceOf } from "@/lib/core/memory/rows/present";
import { banks } from "@/lib/db/schema/banks";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";
import { firstAuthor, isNote, noteFieldsOf, noteIdOf, noteKey } from "./note-fields";
import { isSuperseded, noteStatus } from "./note-status";

export const OLDEST_FIRST = [sql`${memories.created_at}`, sql`${memories.id}`];

type Target = Pick<MemoryRow, "id" | "key" | "kind">;

/** The bank that a statement about notes looks in: the one that is open, or else each note's own. */
function bankOf(ctx: Context | BankContext): SQL | string {
  return "bank" in ctx ? ctx.bank.id : sql`"memories"."bank_id"`;
}

function targetsOf(ctx: Context): SQL<Target[]> {
  return sql<Target[]>`(
  select coalesce(jsonb_agg(jsonb_build_object('id', older.id, 'key', older.key, 'kind', older.kind) order by older.id), '[]')
  from links join memories older on older.bank_id = links.bank_id and older.id = links.to_id
  where links.bank_id = ${bankOf(ctx)} and links.from_id = "memories"."id" and links.type = 'supersedes')`;
}

export function matchesFilters(
  ctx: Context,
  filters: {
    status: string[];
    include_superseded: boolean;
    kind?: string;
  },
): SQL | undefined {
  const { status, include_superseded, kind } = filters;
  return and(
    status.includes("any") ? undefined : inArray(noteStatus, status),
    include_superseded ? undefined : not(isSuperseded(bankOf(ctx))),
    kind === undefined ? undefined : sql`${memories.metadata}->'note'->>'kind' = ${kind}`,
  );
}

/** The readable notes that meet a condition, which must itself limit the banks. */
export async function readNotes(
  ctx: Context,
  condition: SQL | undefined,
  order: SQL[],
  limit: number,
): Promise<Note[]> {
  const rows = await ctx.db
    .select({
      note: memoryColumns,
      bankName: banks.name,
      written_by: firstAuthor(bankOf(ctx)),
      is_superseded: isSuperseded(bankOf(ctx)),
      targets: targetsOf(ctx),
    })
    .from(memories)
    .innerJoin(banks, eq(banks.id, memories.bank_id))
    .where(and(isNote, readableBy(ctx), condition))
    .orderBy(...order)
    .limit(limit);
  return rows.map(({ note, bankName, written_by, is_superseded, targets }) => ({
    bank_id: note.bank_id,
    namespace: namespaceText(bankName),
    id: noteIdOf(note),
    memory_id: note.id,
    body: typeof note.value === "string" ? note.value : jsonbText(note.value),
    tags: note.tags,
    ...noteFieldsOf(note),
    written_by,
    is_superseded,
    supersedes: targets.map(noteIdOf),
    provenance: provenanceOf(note),
    created_at: note.created_at.toISOString(),
  }));
}

/** Selects the size of each note that `readNotes` would load. */
export function noteSizes(
  ctx: Context,
  condition: SQL | undefined,
  order: SQL[],
  limit: number,
): PromiseLike<{ bytes: number }[]> & SQLWrapper {
  return ctx.db
    .select({ bytes: contentBytes(memories) })
    .from(memories)
    .innerJoin(banks, eq(banks.id, memories.bank_id))
    .where(and(isNote, readableBy(ctx), condition))
    .orderBy(...order)
    .limit(limit);
}

/** A note goes by the id that its writer gave it, or by its memory's. */
export function hasNoteId(id: string): SQL {
  return isUuid(id)
    ? sql`(${memories.key} = ${noteKey(id)} or ${memories.id} = ${id})`
    : eq(memories.key, noteKey(id));
}

export function noteNotFound(id: string): CairnError {
  return new CairnError(
    "not_found",
    `There is no note ${JSON.stringify(id)} here. List the notes for their ids.`,
    { missing: "note" },
  );
}

export async function findNoteIn(ctx: BankContext, id: string): Promise<Note | undefined> {
  return (await readNotes(ctx, and(eq(memories.bank_id, ctx.bank.id), hasNoteId(id)), OLDEST_FIRST, 1))[0];
}

export async function requireNote(ctx: BankContext, id: string): Promise<Note> {
  const note = await findNoteIn(ctx, id);
  if (!note) throw noteNotFound(id);
  return note;
}
