import { type Placeholder, sql } from "drizzle-orm";
import type { z } from "zod";
import { CairnError } from "@/lib/contract/errors";
import { repairText } from "@/lib/contract/json";

/** The position that a cursor holds, checked like any other input. */
export function readCursor<Shape extends z.ZodType>(
  cursor: string | undefined,
  shape: Shape,
): z.output<Shape> | undefined {
  if (cursor === undefined) return undefined;
  try {
    const text = Buffer.from(cursor, "base64url").toString();
    return shape.parse(
      JSON.parse(text, (_, value) => (typeof value === "string" ? repairText(value) : value)),
    );
  } catch {
    throw new CairnError(
      "invalid_input",
      "cursor is not from this list. Pass the last page's next_cursor, with the same sort.",
    );
  }
}

/** Where a list that can say it goes on ends its page. */
export const PAGE_BYTES = 16 * 1024 * 1024;

/** How many of the first `limit` rows make a page. The row that fills it is its last, so it never stays empty. */
export function rowsInPage<Row>(rows: readonly Row[], limit: number, bytesOf: (row: Row) => number): number {
  let bytes = 0;
  for (const [index, row] of rows.slice(0, limit).entries()) {
    bytes += bytesOf(row);
    if (bytes >= PAGE_BYTES) return index + 1;
  }
  return limit;
}

/** Splits `most + 1` rows into a page, which ends early if they are large, and the cursor of the next one. */
export function toPage<Row>(
  rows: Row[],
  most: number,
  positionOf: (row: Row) => unknown,
): { rows: Row[]; next_cursor: string | null } {
  const limit = rowsInPage(rows, most, (row) => Buffer.byteLength(JSON.stringify(row)));
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  const next_cursor =
    last === undefined ? null : Buffer.from(JSON.stringify(positionOf(last))).toString("base64url");
  return { rows: rows.slice(0, limit), next_cursor };
}

/**
 * A limit that the planner cannot see, so that it walks the index that is already in order and stops early.
 * Shown a page as large as its guess at a bank, it would read and sort the whole bank.
 * It is for one bank's rows: Citus takes only a plain limit across banks.
 */
export function firstRows(limit: number): Placeholder {
  return sql`(select ${limit}::int)` as unknown as Placeholder;
}
