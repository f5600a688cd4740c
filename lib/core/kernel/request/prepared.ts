import { DrizzleQueryError, type SQL } from "drizzle-orm";
import pg from "pg";
import { render } from "@/lib/db/prepared";
import type { Context } from "../context/context";

/**
 * The rows of one of the statements that every recall, key read or write runs, which take about as long to build
 * and plan as to execute. It suits only a statement whose best plan does not depend on its parameters.
 */
export async function runPrepared<Row extends pg.QueryResultRow>(
  { cairn, db: { $client: source } }: Pick<Context, "cairn" | "db">,
  query: SQL,
): Promise<Row[]> {
  const statement = render(query);
  const { prepared } = cairn.database;
  try {
    if (!prepared) return (await source.query<Row>(statement.text, statement.values)).rows;
    return await (source instanceof pg.Pool
      ? prepared.runAlone<Row>(source, statement)
      : prepared.run<Row>(source, statement));
  } catch (cause) {
    // Callers know a failed statement by this type, whichever way it ran.
    throw new DrizzleQueryError(statement.text, [], cause as Error);
  }
}
