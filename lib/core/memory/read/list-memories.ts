import { and, asc, desc, type SQL, type SQLWrapper, type Subquery, sql } from "drizzle-orm";
import { z } from "zod";
import type { ParsedInput } from "@/lib/contract/declare";
import * as contract from "@/lib/contract/memories";
import { Id, Time } from "@/lib/contract/schemas/common";
import type { MemoryPreview, MemorySort } from "@/lib/contract/schemas/memory";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { firstRows, readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";
import { matchingMemories } from "../rows/filters";
import { memoryColumns } from "../rows/lookup";
import { pageLength, withinPageBytes } from "../rows/page-bytes";
import { timesOf, toMemory } from "../rows/present";

type ListInput = ParsedInput<typeof contract.listMemories>;

type PreviewRow = Omit<MemoryRow, "value" | "metadata" | "description"> & { excerpt: string };

export const EXCERPT_LENGTH = 240;
const EXCERPT_LEAD = 40;
const NEVER = new Date(0);
// Postgres refuses some offsets that are valid in a request.
const UtcTime = Time.transform((time) => new Date(time).toISOString());

/** What each order sorts by, and what a cursor holds for it. */
const SORTS: Record<MemorySort, { by: SQLWrapper; cursor: z.ZodType }> = {
  memory_at: { by: memories.memory_at, cursor: UtcTime },
  updated_at: { by: memories.updated_at, cursor: UtcTime },
  priority: { by: memories.priority, cursor: z.int().min(1).max(100) },
  key: { by: memories.key, cursor: z.string() },
  author: { by: sql`lower(${memories.author} ->> 'name')`, cursor: z.string() },
  last_accessed_at: { by: sql`coalesce(${memories.last_accessed_at}, 'epoch')`, cursor: UtcTime },
  access_count: { by: memories.access_count, cursor: z.int32() },
};

function pageQuery(ctx: BankContext, input: ListInput): { page: Subquery; orderBy: SQL[] } {
  const { sort, order } = input;
  const { by, cursor } = SORTS[sort];
  const position = readCursor(input.cursor, z.tuple([z.literal(sort), cursor, Id]));
  const last = sort === "author" ? sql`lower(${position?.[1]})` : position?.[1];
  const beyond = sql.raw(order === "desc" ? "<" : ">");
  const direction = order === "desc" ? desc : asc;
  const orderBy = [direction(by), direction(memories.id)];
  // The page is picked first, so that an order with no index reads the values of its own rows only.
  const page = ctx.db
    .select(memoryColumns)
    .from(memories)
    .where(
      and(
        matchingMemories(ctx, input),
        position && sql`(${by}, ${memories.id}) ${beyond} (${last}, ${position[2]})`,
      ),
    )
    .orderBy(...orderBy)
    .limit(firstRows(input.limit + 1));
  return { page: page.as("memories"), orderBy };
}

function positionBy(sort: MemorySort): (row: Pick<MemoryRow, MemorySort | "id">) => unknown {
  return (row) => [sort, sort === "author" ? row.author.name : (row[sort] ?? NEVER), row.id];
}

function excerptAround(search: string | undefined): SQL<string> {
  const text = sql`coalesce(${memories.value} #>> '{}', 'null')`;
  if (!search) return sql`left(${text}, ${EXCERPT_LENGTH})`;
  return sql`(
    select case when match > ${EXCERPT_LEAD * 2} then '…' || substr(text, match - ${EXCERPT_LEAD}, ${EXCERPT_LENGTH})
      else left(text, ${EXCERPT_LENGTH}) end
    from (select ${text} as text) whole, strpos(lower(text), lower(${search})) as match)`;
}

const { value: _value, metadata: _metadata, description: _description, ...shortColumns } = memoryColumns;

/** Selects what `toPreview` takes. The excerpt starts near `search`, if the value holds it. */
export function previewColumns(search?: string): typeof shortColumns & { excerpt: SQL<string> } {
  return { ...shortColumns, excerpt: excerptAround(search) };
}

export function toPreview(row: PreviewRow): MemoryPreview {
  return { ...row, ...timesOf(row) };
}

export const listMemories = implement(contract.listMemories, async (ctx, input) => {
  const { page, orderBy } = pageQuery(ctx, input);
  const found = await ctx.db
    .select({ ...memoryColumns, ...withinPageBytes(memories, orderBy) })
    .from(page)
    .orderBy(...orderBy);
  const { rows, next_cursor } = toPage(found, pageLength(found, input.limit), positionBy(input.sort));
  return { memories: rows.map(({ fits: _fits, ...row }) => toMemory(row)), next_cursor };
});

export const previewMemories = implement(contract.previewMemories, async (ctx, input) => {
  const { page, orderBy } = pageQuery(ctx, input);
  const found = await ctx.db
    .select(previewColumns(input.search))
    .from(page)
    .orderBy(...orderBy);
  const { rows, next_cursor } = toPage(found, input.limit, positionBy(input.sort));
  return { memories: rows.map(toPreview), next_cursor };
});
