import { and, asc, between, eq, ne, or, type SQL, sql } from "drizzle-orm";
import * as contract from "@/lib/contract/browse";
import type { Related, Relation } from "@/lib/contract/schemas/browse";
import type { MemoryPreview } from "@/lib/contract/schemas/memory";
import { isOpen, readConflicts } from "@/lib/core/features/curation/conflicts/list-conflicts";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { termsOf } from "@/lib/core/kernel/text/tokenize";
import { previewColumns, toPreview } from "@/lib/core/memory/read/list-memories";
import { IN_FORCE, isInForce } from "@/lib/core/memory/rows/live";
import { requireMemory, visible } from "@/lib/core/memory/rows/lookup";
import { KEPT_OVER, OUTDATES } from "@/lib/core/recall/pairs/facts";
import { MAX_FACT_CHARS, overlapOf, readFact } from "@/lib/core/recall/pairs/judge/judge";
import { findLookalikes } from "@/lib/core/recall/pairs/lookalikes";
import { textOf } from "@/lib/core/recall/search/memory-text";
import { anyOf } from "@/lib/db/by-bank";
import { links, type MemoryRow, memories } from "@/lib/db/schema/memories";
import { pairs } from "@/lib/db/schema/pairs";

const MOST_OF_A_KIND = 50;
const SIMILAR = { compared: 16, shown: 5, leastOverlap: 0.35 };
const NEIGHBOURS = 2;

async function previewsOf(ctx: BankContext, condition: SQL | undefined): Promise<MemoryPreview[]> {
  const rows = await ctx.db
    .select(previewColumns())
    .from(memories)
    .where(and(visible(ctx), condition))
    .orderBy(asc(memories.document_position), asc(memories.key))
    .limit(MOST_OF_A_KIND + 1);
  return rows.map(toPreview);
}

function as(relation: Relation, memory: MemoryPreview, detail: string | null = null): Related {
  return { relation, detail, memory };
}

async function conflicting(ctx: BankContext, { id }: MemoryRow): Promise<Related[]> {
  const ofMemory = or(eq(pairs.older_id, id), eq(pairs.newer_id, id));
  const conflicts = await readConflicts(ctx, and(ofMemory, isOpen(ctx)), MOST_OF_A_KIND + 1);
  return conflicts.map(({ older, newer, explanation }) =>
    older.id === id ? as("conflicts_newer", newer, explanation) : as("conflicts_older", older, explanation),
  );
}

type Standing = Pick<MemoryRow, "is_archived" | "is_withheld">;

/** A link outlives what it did: the note may be archived since, or the loser of a pair brought back. */
function isReplacement(type: string, replaced: Standing): boolean {
  if (type === "supersedes") return replaced.is_withheld;
  return type === OUTDATES || (type === KEPT_OVER && !isInForce(replaced));
}

async function linked(ctx: BankContext, memory: MemoryRow): Promise<Related[]> {
  const found = await ctx.db
    .select()
    .from(links)
    .where(and(eq(links.bank_id, ctx.bank.id), or(eq(links.from_id, memory.id), eq(links.to_id, memory.id))))
    .orderBy(sql`${links.type} = 'supersedes' desc`, links.type, links.from_id, links.to_id)
    .limit(MOST_OF_A_KIND + 1);
  const otherEnd = ({ from_id, to_id }: (typeof found)[number]): string =>
    from_id === memory.id ? to_id : from_id;
  const ends = await previewsOf(ctx, anyOf(memories.id, found.map(otherEnd)));
  return found.flatMap((link) => {
    const other = ends.find(({ id }) => id === otherEnd(link));
    if (!other) return [];
    return link.from_id === memory.id
      ? as(isReplacement(link.type, other) ? "replaces" : "links_to", other, link.type)
      : as(isReplacement(link.type, memory) ? "replaced_by" : "linked_from", other, link.type);
  });
}

async function parentOf(ctx: BankContext, { parent_key }: MemoryRow): Promise<Related[]> {
  if (parent_key === null) return [];
  return (await previewsOf(ctx, eq(memories.key, parent_key))).map((parent) => as("parent", parent));
}

async function childrenOf(ctx: BankContext, { key }: MemoryRow): Promise<Related[]> {
  return (await previewsOf(ctx, eq(memories.parent_key, key))).map((child) => as("child", child));
}

async function neighbours(ctx: BankContext, memory: MemoryRow): Promise<Related[]> {
  const { id, document_id, document_position: position } = memory;
  if (document_id === null || position === null) return [];
  const isNear = between(memories.document_position, position - NEIGHBOURS, position + NEIGHBOURS);
  const near = await previewsOf(ctx, and(eq(memories.document_id, document_id), isNear, ne(memories.id, id)));
  return near.map((other) => as((other.document_position ?? 0) < position ? "before" : "after", other));
}

async function similar(ctx: BankContext, memory: MemoryRow, listed: Related[]): Promise<Related[]> {
  const text = textOf(memory).slice(0, MAX_FACT_CHARS);
  const fact = readFact(text);
  const probe = { fact, terms: termsOf(text), before: Number.POSITIVE_INFINITY };
  const [near = []] = await findLookalikes(
    ctx,
    [probe],
    SIMILAR.compared,
    sql`${visible(ctx)} and ${IN_FORCE}`,
  );
  const known = new Set([memory.id, ...listed.map((related) => related.memory.id)]);
  const ids = near
    .filter((other) => !known.has(other.id) && overlapOf(readFact(other.text), fact) >= SIMILAR.leastOverlap)
    .slice(0, SIMILAR.shown)
    .map(({ id }) => id);
  const previews = await previewsOf(ctx, anyOf(memories.id, ids));
  return previews.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)).map((other) => as("similar", other));
}

export const listRelated = implement(contract.listRelated, async (ctx, { id }) => {
  const memory = await requireMemory(ctx, id);
  // A stranger may read a public bank, but not what waits for its owner.
  const finders = [...(ctx.bank.role === "public" ? [] : [conflicting]), linked, parentOf, childrenOf];
  const kinds: Related[][] = [];
  for (const find of finders) kinds.push(await find(ctx, memory));
  const tied = kinds.flatMap((found) => found.slice(0, MOST_OF_A_KIND));
  return {
    related: [...tied, ...(await similar(ctx, memory, tied)), ...(await neighbours(ctx, memory))],
    has_more: kinds.some((found) => found.length > MOST_OF_A_KIND),
  };
});
