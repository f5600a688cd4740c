import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { tracesStored } from "@/lib/core/recall/traces/trace-queue";

/** Every `schema.table.column` in the database, the job queue's included, that holds this text in any case. */
export async function columnsHolding(cairn: Cairn, text: string) {
  await tracesStored(cairn);
  const { pool } = cairn.database;
  const { rows: tables } = await pool.query(`
    select format('%I.%I', table_schema, table_name) as "table", json_agg(json_build_array(quote_ident(column_name), data_type)) as columns
    from information_schema.columns
    where table_schema in (current_schema(), 'pgboss') and not starts_with(table_name, 'citus_') group by 1`);
  const places: string[] = [];
  for (const { table, columns } of tables) {
    const tests = columns.map(([column, type]) => {
      const asText = type === "bytea" ? `encode(${column}, 'escape')` : `${column}::text`;
      return `bool_or(strpos(lower(${asText}), lower($1)) > 0)`;
    });
    const { rows } = await pool.query({
      text: `select ${tests} from ${table}`,
      values: [text],
      rowMode: "array",
    });
    places.push(...columns.filter((_, at) => rows[0][at]).map(([column]) => `${table}.${column}`));
  }
  return places;
}
