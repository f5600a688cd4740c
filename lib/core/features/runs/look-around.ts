import { and, eq, type SQL, sql } from "drizzle-orm";
import type { SimilarMemory } from "@/lib/contract/schemas/conflict";
import type { TagFilter } from "@/lib/contract/task-tags";
import { cutToBytes } from "@/lib/contract/utf8";
import { can } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { termsOf } from "@/lib/core/kernel/text/tokenize";
import { findMemories } from "@/lib/core/memory/rows/lookup";
import { HOLDS_WITH } from "@/lib/core/recall/pairs/facts";
import {
  type Fact,
  MAX_FACT_CHARS,
  overlapOf,
  readFact,
  whyReplaced,
} from "@/lib/core/recall/pairs/judge/judge";
import { findLookalikes, type Lookalike } from "@/lib/core/recall/pairs/lookalikes";
import { stateFilters } from "@/lib/core/recall/search/search";
import { tagCondition } from "@/lib/core/recall/search/tag-condition";
import { anyOf } from "@/lib/db/by-bank";
import { links, type MemoryRow, memories } from "@/lib/db/schema/memories";

const COMPARED = 16;
const SHOWN_BYTES = 600;
/** The share of the shorter text's words that makes two memories worth a look, when no rule pairs them. */
const SIMILAR_OVERLAP = 0.5;

/** What a bank already holds on the matter of a text that is about to be saved. */
export interface Surroundings {
  /** The same text with the same tags, which nothing has replaced. */
  twin?: MemoryRow;
  similar: SimilarMemory[];
}

type Read = Lookalike & { fact: Fact };

/** It is judged here and now, as the pairs of the latest writes may not have been found yet. */
async function isOutdated(ctx: BankContext, twin: Read, others: Read[]): Promise<boolean> {
  const isLater = ({ time, ordinal }: Read): boolean => (time - twin.time || ordinal - twin.ordinal) > 0;
  const rivals = others.filter((other) => isLater(other) && whyReplaced(twin.fact, other.fact));
  if (rivals.length === 0) return false;
  const settled = await ctx.db.$count(
    links,
    and(
      eq(links.bank_id, ctx.bank.id),
      eq(links.to_id, twin.id),
      eq(links.type, HOLDS_WITH),
      anyOf(
        links.from_id,
        rivals.map(({ id }) => id),
      ),
    ),
  );
  return settled < rivals.length;
}

async function findTwin(
  ctx: BankContext,
  text: string,
  tags: string[],
  near: Read[],
): Promise<MemoryRow | undefined> {
  const isCopy = (other: Read): boolean =>
    other.tags.length === tags.length &&
    other.tags.every((tag) => tags.includes(tag)) &&
    text.startsWith(other.text);
  const copies = near.filter(isCopy).sort((a, b) => b.time - a.time || b.ordinal - a.ordinal);
  if (copies.length === 0) return undefined;
  // One that will expire cannot stand for one that would not.
  const lasting = await findMemories(
    ctx,
    and(
      anyOf(
        memories.id,
        copies.map(({ id }) => id),
      ),
      sql`${memories.expires_at} is null`,
    ),
  );
  for (const copy of copies) {
    const twin = lasting.find(({ id, value }) => id === copy.id && value === text);
    if (twin) return (await isOutdated(ctx, copy, near)) ? undefined : twin;
  }
  return undefined;
}

/** Looks only at what a recall with this filter would be given. */
export async function lookAround(
  ctx: BankContext,
  text: string,
  tags: string[],
  filter: TagFilter,
): Promise<Surroundings> {
  if (!can(ctx.actor, "memory:read")) return { similar: [] };
  const fact = readFact(text);
  const probe = { fact, terms: termsOf(text.slice(0, MAX_FACT_CHARS)), before: Number.POSITIVE_INFINITY };
  const admits = and(
    tagCondition(filter),
    ...stateFilters({}, ctx.bank, ctx.now).map(({ passes }) => passes),
  ) as SQL;
  const [found = []] = await findLookalikes(ctx, [probe], COMPARED, admits);
  const near = found.map((other) => ({ ...other, fact: readFact(other.text) }));
  const twin = await findTwin(ctx, text, tags, near);

  const similar = near.flatMap(({ id, key, time, text: other, fact: earlier }): SimilarMemory[] => {
    const may_be_outdated = whyReplaced(earlier, fact) !== undefined;
    if (id === twin?.id || (!may_be_outdated && overlapOf(earlier, fact) < SIMILAR_OVERLAP)) return [];
    const memory_at = new Date(time).toISOString();
    return [
      { id, key, bank: ctx.bank.name, text: cutToBytes(other, SHOWN_BYTES), memory_at, may_be_outdated },
    ];
  });
  return { twin, similar };
}
