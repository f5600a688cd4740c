import { and, eq, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { z } from "zod";
import type { JsonObject } from "@/lib/contract/json";
import { Id } from "@/lib/contract/schemas/common";
import type { Proposal, Replaced } from "@/lib/contract/schemas/review";
import { can } from "@/lib/core/kernel/access/actor";
import type { BankContext, Context } from "@/lib/core/kernel/context/context";
import { PAGE_BYTES } from "@/lib/core/kernel/request/paging";
import { memoryColumns, readableBy } from "@/lib/core/memory/rows/lookup";
import { bytesOf } from "@/lib/core/memory/rows/page-bytes";
import { toMemory } from "@/lib/core/memory/rows/present";
import { anyOf } from "@/lib/db/by-bank";
import { banks } from "@/lib/db/schema/banks";
import { links, type MemoryRow, memories } from "@/lib/db/schema/memories";
import { type ProposalRow, proposals } from "@/lib/db/schema/review";

const Source = z.object({ thread_id: Id });
const CUT_CHARS = 1_000;

type Superseded = Pick<
  MemoryRow,
  "bank_id" | "id" | "key" | "version" | "value" | "is_locked" | "written_at"
> & {
  by: string;
  is_cut: boolean;
};

/** Rows of `proposals` that show nothing which the actor may not read. */
export function readableProposals(ctx: Context, bankId: SQL | string = sql`"proposals"."bank_id"`): SQL {
  const hidden = sql`exists (select from memories where memories.bank_id = ${bankId} and memories.key = "proposals"."key" and not (${readableBy(ctx)}))`;
  return can(ctx.actor, "memory:sensitive")
    ? sql`not ${hidden}`
    : sql`not ${proposals.is_sensitive} and not ${hidden}`;
}

export function proposalsOfBank(ctx: BankContext, ids: string[]): Promise<ProposalRow[]> {
  return ctx.db
    .select()
    .from(proposals)
    .where(
      and(eq(proposals.bank_id, ctx.bank.id), anyOf(proposals.id, ids), readableProposals(ctx, ctx.bank.id)),
    );
}

function inBanksOf(column: SQLWrapper, rows: ProposalRow[]): SQL {
  return anyOf(column, [...new Set(rows.map(({ bank_id }) => bank_id))]);
}

/** The `supersedes` links in these proposals' banks, joined to a memory that the actor may read. */
function supersessionsIn(ctx: Context, rows: ProposalRow[]): SQL | undefined {
  return and(
    eq(links.type, "supersedes"),
    inBanksOf(links.bank_id, rows),
    inBanksOf(memories.bank_id, rows),
    readableBy(ctx),
  );
}

/** Proposals beside what each would replace as that stands now, which is what a reviewer must judge. */
export async function presentProposals(ctx: Context, rows: ProposalRow[]): Promise<Proposal[]> {
  if (rows.length === 0) return [];
  const places = await ctx.db
    .select({
      id: banks.id,
      name: sql<string>`coalesce((select parent.name from banks parent where parent.id = "banks"."parent_id"), "banks"."name")`,
      session: banks.session_name,
    })
    .from(banks)
    .where(
      anyOf(
        banks.id,
        rows.map(({ bank_id }) => bank_id),
      ),
    );
  const subjects = await ctx.db
    .select(memoryColumns)
    .from(memories)
    .where(
      and(
        readableBy(ctx),
        inBanksOf(memories.bank_id, rows),
        or(...rows.map(({ bank_id, key }) => and(eq(memories.bank_id, bank_id), eq(memories.key, key)))),
      ),
    );
  const superseded = await readSuperseded(ctx, rows);
  const amendments = await readAmendments(ctx, rows);

  return rows.map((row): Proposal => {
    const {
      base_version,
      is_sensitive: _sensitive,
      is_keyless: _keyless,
      created_at,
      decided_at,
      ...shown
    } = row;
    const place = places.find(({ id }) => id === row.bank_id);
    const subject = subjects.find(({ bank_id, key }) => bank_id === row.bank_id && key === row.key);
    const isNote = row.action === "note";
    const note =
      amendments.find(({ of, bank_id }) => of === row.memory_id && bank_id === row.bank_id) ?? subject;
    const replaces = isNote
      ? superseded
          .filter(({ by, bank_id }) => by === row.memory_id && bank_id === row.bank_id)
          .map(({ by: _by, bank_id: _bank, written_at: _written, ...memory }) => ({ ...memory, fields: {} }))
      : subject
        ? [toReplaced(subject, row.changes)]
        : [];
    return {
      ...shown,
      bank_name: place?.name ?? "",
      session: place?.session ?? null,
      changes: isNote && note ? { value: note.value } : row.changes,
      replaces,
      is_stale: row.status === "pending" && !isNote && (subject?.version ?? null) !== base_version,
      thread_id: (isNote && Source.safeParse(subject?.metadata.source).data?.thread_id) || null,
      created_at: created_at.toISOString(),
      decided_at: decided_at?.toISOString() ?? null,
    };
  });
}

/** The notes that reviewers wrote in place of proposed ones, each at the moment of the decision. */
async function readAmendments(
  ctx: Context,
  rows: ProposalRow[],
): Promise<(Pick<MemoryRow, "bank_id" | "value"> & { of: string })[]> {
  const ofEdited = rows.flatMap(({ action, is_edited, bank_id, memory_id, decided_at }) =>
    action === "note" && is_edited && memory_id && decided_at
      ? [and(eq(links.bank_id, bank_id), eq(links.to_id, memory_id), eq(memories.created_at, decided_at))]
      : [],
  );
  if (ofEdited.length === 0) return [];
  return ctx.db
    .select({ of: links.to_id, bank_id: memories.bank_id, value: memories.value })
    .from(links)
    .innerJoin(memories, and(eq(memories.bank_id, links.bank_id), eq(memories.id, links.from_id)))
    .where(and(supersessionsIn(ctx, rows), or(...ofEdited)));
}

/** What proposed notes would hide. The locked memory that was written last comes first, for `if_version` to name. */
export async function readSuperseded(ctx: Context, rows: ProposalRow[]): Promise<Superseded[]> {
  const ofNotes = rows.flatMap(({ action, bank_id, memory_id }) =>
    action === "note" && memory_id ? [and(eq(links.bank_id, bank_id), eq(links.from_id, memory_id))] : [],
  );
  if (ofNotes.length === 0) return [];
  const { bank_id, id, key, version, is_locked, written_at } = memories;
  const order = sql`${is_locked} desc, case when ${is_locked} then ${written_at} end desc, ${memories.created_at}, ${id}`;
  // One note can supersede a thousand memories of any size.
  const text = sql`(${memories.value} #>> '{}')`;
  const isCut = sql<boolean>`coalesce(length(${text}) > ${CUT_CHARS} and sum(${bytesOf(memories.value)}) over (
    partition by ${links.bank_id}, ${links.from_id} order by ${order}
    rows between unbounded preceding and 1 preceding) >= ${PAGE_BYTES}, false)`;
  const value = sql`case when ${isCut} then to_jsonb(left(${text}, ${CUT_CHARS}) || '…') else ${memories.value} end`;
  return ctx.db
    .select({
      by: links.from_id,
      bank_id,
      id,
      key,
      version,
      value: value.mapWith(memories.value),
      is_cut: isCut,
      is_locked,
      written_at,
    })
    .from(links)
    .innerJoin(memories, and(eq(memories.bank_id, links.bank_id), eq(memories.id, links.to_id)))
    .where(and(supersessionsIn(ctx, rows), or(...ofNotes)))
    .orderBy(order);
}

function toReplaced(row: MemoryRow, changes: JsonObject): Replaced {
  const { id, key, version, value, is_locked } = row;
  const present = Object.entries(toMemory(row)).filter(([field]) => field !== "value" && field in changes);
  return { id, key, version, value, is_locked, fields: Object.fromEntries(present) as JsonObject };
}
