import { and, eq, sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { forgetReplies } from "@/lib/core/kernel/request/reply-subjects";
import { rewriteVersions } from "@/lib/core/memory/history/rewrite-versions";
import { type Change, revisedMemory } from "@/lib/core/memory/rows/change";
import { erasedIn, hiddenIn } from "@/lib/core/memory/rows/departures";
import { memoryColumns } from "@/lib/core/memory/rows/lookup";
import { applyChanges } from "@/lib/core/memory/write/apply-changes";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";
import { proposals } from "@/lib/db/schema/review";
import { textOf } from "../search/memory-text";
import { dropSources, lineRemover } from "./sources";

/** Without an LLM the memories themselves become the primer, which must leave room in a block. */
export const LIST_CHARS = 4000;

interface Affected {
  primer: MemoryRow;
  remove: (text: string) => string;
}

/** An imported primer comes with no record of its sources, so a memory is also sought as a list would quote it. */
async function primersWrittenFrom(ctx: BankContext, sources: MemoryRow[]): Promise<Affected[]> {
  const recallable = sources.filter(({ kind }) => kind !== "primer");
  if (recallable.length === 0) return [];
  const ids = recallable.map(({ id }) => id);
  const entries = recallable
    .map((source) => `\n- ${textOf(source)}\n`)
    .filter(({ length }) => length <= LIST_CHARS + 4);
  const primers = await ctx.db
    .select(memoryColumns)
    .from(memories)
    .where(sql`${memories.bank_id} = ${ctx.bank.id} and ${memories.kind} = 'primer' and (
      exists (select from primer_sources
        where bank_id = ${ctx.bank.id} and primer_id = "memories"."id" and source_id = any(${sql.param(ids)}::uuid[]))
      or ${memories.metadata} ? 'source_query' and exists (
        select from (
          select "memories"."value" union all
          select value from memory_versions where bank_id = ${ctx.bank.id} and memory_id = "memories"."id"
        ) held, unnest(${sql.param(entries)}::text[]) entry
        where strpos(chr(10) || (held.value #>> '{}') || chr(10), entry) > 0))`);

  const withoutEntries = (text: string): string =>
    entries.reduce((rest, entry) => rest.replaceAll(entry, "\n"), `\n${text}\n`).slice(1, -1);
  const affected: Affected[] = [];
  for (const primer of primers) {
    const withoutLines = await lineRemover(ctx, primer.id, ids);
    affected.push({ primer, remove: (text) => withoutEntries(withoutLines(text)) });
  }
  return affected;
}

/** The new value of a primer, a version or a proposal, if it has one. */
function remainder({ remove }: Affected, value: unknown): { value?: string } {
  const rest = typeof value === "string" ? remove(value) : undefined;
  return rest === undefined || rest === value ? {} : { value: rest };
}

async function shorten(ctx: BankContext, affected: Affected): Promise<void> {
  const { primer: before } = affected;
  const fields = { ...remainder(affected, before.value), memory_at: before.memory_at.toISOString() };
  const after = revisedMemory(ctx, before, fields);
  if (after !== before) await applyChanges(ctx, [{ before, after }]);
}

async function shortenProposals(ctx: BankContext, affected: Affected): Promise<void> {
  const ofPrimer = and(eq(proposals.bank_id, ctx.bank.id), eq(proposals.memory_id, affected.primer.id));
  for (const { id, changes } of await ctx.db.select().from(proposals).where(ofPrimer)) {
    const { value } = remainder(affected, changes.value);
    if (value === undefined) continue;
    await ctx.db
      .update(proposals)
      .set({ changes: { ...changes, value } })
      .where(and(ofPrimer, eq(proposals.id, id)));
  }
}

/** Takes what these memories said out of primers for good, locked ones too. What people added by hand stays. */
export async function eraseFromPrimers(ctx: BankContext, sources: MemoryRow[]): Promise<void> {
  for (const affected of await primersWrittenFrom(ctx, sources)) {
    const { primer } = affected;
    await shorten(ctx, affected);
    await rewriteVersions(ctx, primer, ({ value }) => remainder(affected, value));
    await shortenProposals(ctx, affected);
    await forgetReplies(ctx, [primer.id]);
    await dropSources(
      ctx,
      primer.id,
      sources.map(({ id }) => id),
    );
  }
}

/** A memory that only left recall can come back, so its lines go as an ordinary edit, which a rollback undoes. */
export async function forgetInPrimers(ctx: BankContext, changes: Change[]): Promise<void> {
  await eraseFromPrimers(ctx, erasedIn(changes));
  for (const affected of await primersWrittenFrom(ctx, hiddenIn(changes)))
    if (!affected.primer.is_locked) await shorten(ctx, affected);
}
