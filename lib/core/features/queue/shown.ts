import { and, sql } from "drizzle-orm";
import type { ShownMemory } from "@/lib/contract/schemas/queue";
import type { Context } from "@/lib/core/kernel/context/context";
import { memoryColumns, readableBy } from "@/lib/core/memory/rows/lookup";
import { timesOf } from "@/lib/core/memory/rows/present";
import { anyOf } from "@/lib/db/by-bank";
import { probed } from "@/lib/db/planner";
import { banks } from "@/lib/db/schema/banks";
import { memories } from "@/lib/db/schema/memories";

const SHOWN_CHARS = 4_000;
const { value: _value, metadata: _metadata, description: _description, ...listed } = memoryColumns;
const TEXT = sql`coalesce(${memories.value} #>> '{}', 'null')`;

type Finder = (bankId: string, id: string) => ShownMemory | undefined;

/** Reads memories of any banks in one statement. The caller has checked that the actor reaches those banks. */
export async function readShown(
  ctx: Context,
  refs: { bank_id: string; id: string }[],
  chars = SHOWN_CHARS,
): Promise<Finder> {
  if (refs.length === 0) return () => undefined;
  const distinct = (field: "bank_id" | "id"): string[] => [...new Set(refs.map((ref) => ref[field]))];
  const rows = await ctx.db
    .select({
      ...listed,
      excerpt: sql<string>`left(${TEXT}, ${chars})`,
      is_whole_text: sql<boolean>`jsonb_typeof(${memories.value}) = 'string' and length(${TEXT}) <= ${chars}`,
    })
    .from(memories)
    .where(
      and(
        anyOf(memories.bank_id, distinct("bank_id")),
        probed(memories.id, "uuid", distinct("id")),
        readableBy(ctx),
      ),
    );
  const found = new Map(rows.map((row) => [row.bank_id + row.id, { ...row, ...timesOf(row) }]));
  return (bankId, id) => found.get(bankId + id);
}

/** Gives a row's bank by id and name. A session's bank goes by its user's bank and its own name. */
export async function readPlaces(
  ctx: Context,
  rows: { bank_id: string }[],
): Promise<(row: { bank_id: string }) => { bank_id: string; bank_name: string }> {
  const found = await ctx.db
    .select({
      id: banks.id,
      name: sql<string>`coalesce(
        (select parent.name from banks parent where parent.id = "banks"."parent_id") || ' / ' || "banks"."session_name", "banks"."name")`,
    })
    .from(banks)
    .where(anyOf(banks.id, [...new Set(rows.map(({ bank_id }) => bank_id))]));
  const names = new Map(found.map(({ id, name }) => [id, name]));
  return ({ bank_id }) => ({ bank_id, bank_name: names.get(bank_id) ?? "" });
}
