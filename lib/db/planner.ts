// The one place that steers Postgres's planner. Its statistics say nothing about a bank that is new or has just
// grown, so left alone it may scan a whole bank to find a few rows.
import { type SQL, sql } from "drizzle-orm";

/** Ends a subquery so that it runs as written, and is never merged into the query around it. */
export const AS_WRITTEN = sql`offset 0`;

/** Where a row lies in its table. It holds only until the row is next changed. */
export const PLACE = sql`ctid`;

/** True of the rows of the table at these places. Add no test of `bank_id` beside it, or the planner may scan by that. */
export function atPlaces(table: string, places: SQL): SQL {
  return sql`${sql.raw(table)}.${PLACE} = any(${places})`;
}

/** True of the rows of the table that `match` finds for each row of `wanted`, by one look in an index for each. */
export function lookedUp(table: string, wanted: SQL, match: SQL): SQL {
  const found = sql`select ${PLACE} as place from ${sql.raw(table)} where ${match} ${AS_WRITTEN}`;
  return atPlaces(table, sql`array(select found.place from ${wanted} cross join lateral (${found}) found)`);
}
