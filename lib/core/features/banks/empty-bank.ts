import { sql } from "drizzle-orm";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { anyOf } from "@/lib/db/by-bank";
import { PLACE } from "@/lib/db/planner";
import { familyOf } from "./footprint";

/** The tables that grow large, each before any whose delete would cascade to it. */
const LARGE_TABLES = [
  "memory_versions",
  "mentions",
  "links",
  "messages",
  "passages",
  "postings",
  "events",
  "traces",
  "trace_steps",
  "receipts",
  "threads",
  "memories",
];
const ROWS_AT_A_TIME = 500;

/** Deletes most rows of a bank and its sessions in short statements. Deleting the bank then takes what is left. */
export async function emptyBank(ctx: BankContext): Promise<void> {
  const inFamily = anyOf(sql`bank_id`, await familyOf(ctx));
  const rowsOfTables = LARGE_TABLES.map(
    (table) =>
      sql`select ${table}::text as "table", ${PLACE} as place from ${sql.identifier(table)} where ${inFamily}`,
  );
  // A cursor, because each new scan would step over all the rows deleted so far.
  await ctx.db.execute(sql`declare doomed no scroll cursor for ${sql.join(rowsOfTables, sql` union all `)}`);
  for (;;) {
    const { rows } = await ctx.db.execute<{ table: string; place: string }>(
      sql.raw(`fetch ${ROWS_AT_A_TIME} from doomed`),
    );
    if (rows.length < ROWS_AT_A_TIME) break;
    for (const table of new Set(rows.map((row) => row.table))) {
      const places = rows.filter((row) => row.table === table).map(({ place }) => place);
      await ctx.db.execute(
        sql`delete from ${sql.identifier(table)} where ${PLACE} = any(${sql.param(places)}::tid[])`,
      );
    }
  }
  await ctx.db.execute(sql`close doomed`);
}
