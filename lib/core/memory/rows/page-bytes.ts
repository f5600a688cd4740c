import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { PgSelect } from "drizzle-orm/pg-core";
import { CairnError } from "@/lib/contract/errors";
import type { Context } from "@/lib/core/kernel/context/context";
import { firstRows, PAGE_BYTES, rowsInPage } from "@/lib/core/kernel/request/paging";
import { type MemoryRow, memories, type memoryVersions } from "@/lib/db/schema/memories";
import { memoryColumns } from "./lookup";

const MOST_COMPRESSION = 256;
const STORED_BYTES = sql.raw(`pg_column_size(value) + pg_column_size(metadata)
  + coalesce(pg_column_size(summary), 0) + coalesce(pg_column_size(description), 0)`);

type Table = typeof memories | typeof memoryVersions;
type LargeField = "value" | "metadata" | "summary" | "description";
type BoundedColumns = { fits: SQL<boolean> } & { [Field in LargeField]: SQL<MemoryRow[Field]> };

export function bytesOf(...columns: SQLWrapper[]): SQL<number> {
  const sizes = columns.map((column) => sql`coalesce(octet_length(${column}::text), 0)`);
  return sql<number>`(${sql.join(sizes, sql` + `)})`;
}

/** The size of the fields that may each be as large as a value. */
export function contentBytes({ value, metadata, summary, description }: Table): SQL<number> {
  return bytesOf(value, metadata, summary, description);
}

/** Whether the rows before this one leave room, so the first row always fits. */
export function fitsWithin(room: number, size: SQL<number>, orderBy: SQLWrapper[]): SQL<boolean> {
  return sql<boolean>`coalesce(sum(${size}) over (
    order by ${sql.join(orderBy, sql`, `)} rows between unbounded preceding and 1 preceding), 0) < ${room}`;
}

function contentsIf(fits: SQL<boolean>, { value, metadata, summary, description }: Table): BoundedColumns {
  return {
    fits,
    value: sql`case when ${fits} then ${value} end`.mapWith(value),
    metadata: sql`case when ${fits} then ${metadata} end`.mapWith(metadata),
    summary: sql`case when ${fits} then ${summary} end`,
    description: sql`case when ${fits} then ${description} end`,
  };
}

/**
 * Columns that leave the contents in the database once a page is full.
 * Select them from a subquery that has the row limit and the table's name, so that only its rows are measured.
 */
export function withinPageBytes(table: Table, orderBy: SQL[], room = PAGE_BYTES): BoundedColumns {
  return contentsIf(fitsWithin(room, contentBytes(table), orderBy), table);
}

/** How many of the rows make the page. */
export function pageLength(rows: { fits: boolean }[], limit: number): number {
  return Math.min(limit, rows.filter(({ fits }) => fits).length);
}

/** A page's limit, lowered so that rows past its end are never loaded. `sizes` has the page's own filter and order. */
export async function rowsThatFit(sizes: PromiseLike<{ bytes: number }[]>, limit: number): Promise<number> {
  return rowsInPage(await sizes, limit, ({ bytes }) => Number(bytes));
}

function replyTooLarge(ctx: Context, advice = "Ask for fewer items at a time."): CairnError {
  const { replyBytes } = ctx.cairn.settings.limits;
  return new CairnError("too_large", `This page would hold more than ${replyBytes} bytes. ${advice}`);
}

interface Slice {
  where: SQL | undefined;
  orderBy: SQL[];
  limit: number;
  offset?: number;
  isAcrossBanks?: boolean;
}

function sliced<Query extends PgSelect>(
  query: Query,
  { where, orderBy, limit, offset = 0, isAcrossBanks }: Slice,
): Query {
  return query
    .where(where)
    .orderBy(...orderBy)
    .limit(isAcrossBanks ? limit : firstRows(limit))
    .offset(offset);
}

/** A page of a list that has no cursor. Its callers take a short page for the last, so it is whole or refused. */
export async function findWholePage(ctx: Context, slice: Slice): Promise<MemoryRow[]> {
  const room = ctx.cairn.settings.limits.replyBytes;
  // Measuring doubles a page's cost, so it is skipped while the stored sizes, which are free to read, are small.
  const isSmall = sql<boolean>`${STORED_BYTES} < ${Math.floor(room / Math.max(slice.limit, 1) / MOST_COMPRESSION)}`;
  const columns = { ...memoryColumns, ...contentsIf(isSmall, memories) };
  let rows = await sliced(ctx.db.select(columns).from(memories).$dynamic(), slice);
  if (rows.some(({ fits }) => !fits)) {
    const page = sliced(ctx.db.select(memoryColumns).from(memories).$dynamic(), slice);
    rows = await ctx.db
      .select({ ...memoryColumns, ...withinPageBytes(memories, slice.orderBy, room) })
      .from(page.as("memories"))
      .orderBy(...slice.orderBy);
  }
  if (rows.some(({ fits }) => !fits)) throw replyTooLarge(ctx);
  return rows.map(({ fits: _fits, ...row }) => row);
}

/** The same refusal for a page that is read some other way. `sizes` selects the bytes of each of its rows. */
export async function requireRoom(ctx: Context, sizes: SQL, advice?: string): Promise<void> {
  const { rows } = await ctx.db.execute<{ is_over: boolean | null }>(sql`
    select count(*) > 1 and sum(bytes) > ${ctx.cairn.settings.limits.replyBytes} as is_over from (${sizes}) as page (bytes)`);
  if (rows[0]?.is_over) throw replyTooLarge(ctx, advice);
}

/** The same for all the memories that a condition picks. */
export function requireRoomFor(ctx: Context, where: SQL | undefined, advice: string): Promise<void> {
  return requireRoom(ctx, sql`select ${contentBytes(memories)} from ${memories} where ${where}`, advice);
}
