import { isDeepStrictEqual } from "node:util";
import { sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { AS_WRITTEN } from "@/lib/db/planner";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { IMPORT_OPERATION } from "../records";

const COMPARED = ["value", "summary", "description", "tags", "metadata", "memory_at"] as const;

type Contents = Pick<MemoryRow, "value" | "summary" | "description" | "tags" | "metadata"> & {
  memory_at: number;
};

export interface Provenance {
  /** What an import last wrote, unless retention has dropped that version. */
  imported?: Contents;
  /** A person has changed it, and it is not back to something that an import wrote. */
  isEdited: boolean;
}

/** For those of these memories that an import has written, what became of them since, as the bank's record tells it. */
export async function provenanceOf(
  ctx: BankContext,
  memories: MemoryRow[],
): Promise<Map<string, Provenance>> {
  if (memories.length === 0) return new Map();
  const { rows } = await ctx.db.execute<{ id: string; versions: number[]; by_person: boolean }>(sql`
    select wanted.id, written.* from unnest(${sql.param(memories.map(({ id }) => id))}::uuid[]) wanted (id)
    cross join lateral (
      select array_agg((after->>'version')::int) filter (where operation = ${IMPORT_OPERATION}) as versions,
        bool_or(actor_type = 'account' and operation <> ${IMPORT_OPERATION}) as by_person
      from events where bank_id = ${ctx.bank.id} and memory_id = wanted.id and kind in ('created', 'edited')) written
    where written.versions is not null`);
  const byId = new Map(memories.map((memory) => [memory.id, memory]));
  const changed = rows.filter(({ id, versions }) => !versions.includes(byId.get(id)?.version ?? 0));
  const old = await oldVersions(
    ctx,
    changed.flatMap(({ id, versions }) => versions.map((version) => ({ id, version }))),
  );

  return new Map(
    rows.map(({ id, versions, by_person }): [string, Provenance] => {
      const memory = byId.get(id) as MemoryRow;
      const current = { ...memory, memory_at: memory.memory_at.getTime() };
      if (versions.includes(memory.version)) return [id, { imported: current, isEdited: false }];
      const isAsImported = versions.some((version) => {
        const written = old.get(`${id} ${version}`);
        return written && COMPARED.every((field) => isDeepStrictEqual(written[field], current[field]));
      });
      const imported = old.get(`${id} ${Math.max(...versions)}`);
      return [id, { imported, isEdited: by_person && !isAsImported }];
    }),
  );
}

async function oldVersions(
  ctx: BankContext,
  wanted: { id: string; version: number }[],
): Promise<Map<string, Contents>> {
  if (wanted.length === 0) return new Map();
  const { rows } = await ctx.db.execute<{ id: string; version: number; contents: Contents }>(sql`
    select wanted.*, found.contents from jsonb_to_recordset(${JSON.stringify(wanted)}) as wanted (id uuid, version int)
    cross join lateral (
      select jsonb_build_object('value', value, 'summary', summary, 'description', description, 'tags', tags,
        'metadata', metadata, 'memory_at', round(extract(epoch from memory_at) * 1000)) as contents
      from memory_versions
      where bank_id = ${ctx.bank.id} and memory_id = wanted.id and version = wanted.version ${AS_WRITTEN}) found`);
  return new Map(rows.map(({ id, version, contents }) => [`${id} ${version}`, contents]));
}
