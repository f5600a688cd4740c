import { and, asc, desc, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { ParsedInput } from "@/lib/contract/declare";
import * as contract from "@/lib/contract/memories";
import { Id, Time } from "@/lib/contract/schemas/common";
import type { MemorySort } from "@/lib/contract/schemas/memory";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { firstRows, readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";
import { matchingMemories } from "../rows/filters";
import { memoryColumns } from "../rows/lookup";
import { pageLength, withinPageBytes } from "../rows/page-bytes";
import { timesOf, toMemory } from "../rows/present";

type ListInput = ParsedInput<typeof contract.listMemories>;

const EXCERPT_LENGTH = 240;
const EXCERPT_LEAD = 40;
// Postgres refuses some offsets that are valid in a request.
const UtcTime = Time.transform((time) => new Date(time).toISOString());
const SORT_VALUE = {
  memory_at: UtcTime,
  updated_at: UtcTime,
  priority: z.int().min(1).max(100),
  key: z.string(),
};

function pageQuery(ctx: BankContext, input: ListInput): { where: SQL | undefined; orderBy: SQL[] } {
  const { sort, order } = input;
  const column = memories[sort];
  const position = readCursor(input.cursor, z.tuple([z.literal(sort), SORT_VALUE[sort], Id]));
  const beyond = sql.raw(order === "desc" ? "<" : ">");
  const direction = order === "desc" ? desc : asc;
  return {
    where: and(
      matchingMemories(ctx, input),
      position && sql`(${column}, ${memories.id}) ${beyond} (${position[1]}, ${position[2]})`,
    ),
    orderBy: [direction(column), direction(memories.id)],
  };
}

function positionBy(sort: MemorySort): (row: Pick<MemoryRow, MemorySort | "id">) => unknown {
  return (row) => [sort, row[sort], row.id];
}

function excerptAround(search: string | undefined): SQL<string> {
  const text = sql`coalesce(${memories.value} #>> '{}', 'null')`;
  if (!search) return sql`left(${text}, ${EXCERPT_LENGTH})`;
  return sql`(
    select case when match > ${EXCERPT_LEAD * 2} then '…' || substr(text, match - ${EXCERPT_LEAD}, ${EXCERPT_LENGTH})
      else left(text, ${EXCERPT_LENGTH}) end
    from (select ${text} as text) whole, strpos(lower(text), lower(${search})) as match)`;
}

export const listMemories = implement(contract.listMemories, async (ctx, input) => {
  const { where, orderBy } = pageQuery(ctx, input);
  const page = ctx.db
    .select(memoryColumns)
    .from(memories)
    .where(where)
    .orderBy(...orderBy)
    .limit(firstRows(input.limit + 1));
  const found = await ctx.db
    .select({ ...memoryColumns, ...withinPageBytes(memories, orderBy) })
    .from(page.as("memories"))
    .orderBy(...orderBy);
  const { rows, next_cursor } = toPage(found, pageLength(found, input.limit), positionBy(input.sort));
  return { memories: rows.map(({ fits: _fits, ...row }) => toMemory(row)), next_cursor };
});

export const previewMemories = implement(contract.previewMemories, async (ctx, input) => {
  const { where, orderBy } = pageQuery(ctx, input);
  const { value: _value, metadata: _metadata, description: _description, ...columns } = memoryColumns;
  const found = await ctx.db
    .select({ ...columns, excerpt: excerptAround(input.search) })
    .from(memories)
    .where(where)
    .orderBy(...orderBy)
    .limit(firstRows(input.limit + 1));
  const { rows, next_cursor } = toPage(found, input.limit, positionBy(input.sort));
  return { memories: rows.map((row) => ({ ...row, ...timesOf(row) })), next_cursor };
});
