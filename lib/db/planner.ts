// The one place that steers Postgres's planner. Its statistics say nothing about a bank that is new or has just
// grown, so left alone it may scan a whole bank to find a few rows.
import { type SQL, type SQLWrapper, sql } from "drizzle-orm";

type ListType = "uuid" | "text" | "int";

/** Ends a subquery so that it runs as written, and is never merged into the query around it. */
export const AS_WRITTEN = sql`offset 0`;

/** Where a row lies in its table. It holds only until the row is next changed. */
export const PLACE = sql`ctid`;

/** A list whose length the planner cannot see. If it could, it would plan a prepared statement anew for every short one. */
export function listOf(type: ListType, values: readonly (string | number)[]): SQL {
  // Numbers need none of the driver's quoting.
  const list = type === "int" ? `{${values.join()}}` : values;
  return sql`(select ${sql.param(list)}::${sql.raw(type)}[])`;
}

/**
 * `column in (values)`, by one index probe each. Shown a long list, the planner would scan the bank. It takes this one
 * for ten values, and so scans only while the whole table is small.
 */
export function probed(column: SQLWrapper, type: ListType, values: readonly string[]): SQL {
  if (values.length === 1) return sql`${column} = ${values[0]}`;
  return sql`${column} = any(${listOf(type, values)}::${sql.raw(type)}[])`;
}
