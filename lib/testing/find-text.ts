import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { tracesStored } from "@/lib/core/recall/traces/trace-queue";

/** Every `schema.table.column` in the database, the job queue's included, that holds this text in any case. */
export async function columnsHolding(cairn: Cairn, text: string) {
  await tracesStored(cairn);
  const { pool } = cairn.database;
  const { rows: columns } = await pool.query(`
    select format('%I.%I', table_schema, table_name) as "table", quote_ident(column_name) as "column", data_type
    from information_schema.columns where table_schema not in ('pg_catalog', 'information_schema')`);
  const searches = columns.map(({ table, column, data_type }) => {
    const asText = data_type === "bytea" ? `encode(${column}, 'escape')` : `${column}::text`;
    return `select '${table}.${column}' as place where exists (select from ${table} where strpos(lower(${asText}), lower($1)) > 0)`;
  });
  return (await pool.query(searches.join(" union all "), [text])).rows.map(({ place }) => place as string);
}
