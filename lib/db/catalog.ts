import pg from "pg";
import { knownMigrations } from "@/lib/db/migrate";

export interface Column {
  name: string;
  type: string;
}

/** Fixes how values are written as text, whatever the server's own defaults. */
export const TEXT_SETTINGS = `
  set local timezone = 'UTC'; set local datestyle = 'ISO'; set local intervalstyle = 'postgres';
  set local extra_float_digits = 1; set local bytea_output = 'hex';
  set local statement_timeout = 0; set local idle_in_transaction_session_timeout = 0`;

export const quote = pg.escapeIdentifier;

/** The tables that our migrations made. Vectors are rebuilt, notices soon pass, and other programs' tables are not ours. */
export async function ownTables(client: pg.ClientBase): Promise<string[]> {
  const statements = knownMigrations()
    .flatMap((migration) => migration.sql)
    .join("\n");
  const named = [...statements.matchAll(/(?:create table(?: if not exists)?|rename to) "?(\w+)/gi)].map(
    (match) => match[1],
  );
  const { rows } = await client.query<{ name: string }>(
    "select relname as name from pg_class where relname = any($1) and relkind in ('r', 'p') and pg_table_is_visible(oid) order by 1",
    [named],
  );
  return rows.map((row) => row.name).filter((name) => name !== "notice_batches");
}

/** The columns that hold data, as opposed to computing it. */
export async function columnsOf(client: pg.ClientBase, table: string): Promise<Column[]> {
  const { rows } = await client.query<Column>(
    `select attname as name, format_type(atttypid, atttypmod) as type from pg_attribute
     where attrelid = $1::regclass and attnum > 0 and not attisdropped and attgenerated = '' order by attnum`,
    [quote(table)],
  );
  return rows;
}

async function drop(client: pg.ClientBase, statements: string, tables: string[]): Promise<string[]> {
  const { rows } = await client.query<{ remove: string; add: string }>(statements, [tables.map(quote)]);
  for (const { remove } of rows) await client.query(remove);
  return rows.map((row) => row.add);
}

/** Returns the statements that bring them back. */
export function dropForeignKeys(client: pg.ClientBase, tables: string[]): Promise<string[]> {
  const statements = `
    select format('alter table %s drop constraint %I', conrelid::regclass, conname) as remove,
      format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) as add
    from pg_constraint where conrelid = any($1::regclass[]) and contype = 'f'`;
  return drop(client, statements, tables);
}

/** Drops the indexes that are not unique, and returns the statements that bring them back. */
export function dropPlainIndexes(client: pg.ClientBase, tables: string[]): Promise<string[]> {
  const statements = `
    select format('drop index %s', indexrelid::regclass) as remove, pg_get_indexdef(indexrelid) as add
    from pg_index where indrelid = any($1::regclass[]) and not indisunique`;
  return drop(client, statements, tables);
}

/** Moves each serial column's counter past the rows that were loaded. */
export async function advanceSequences(client: pg.ClientBase, table: string): Promise<void> {
  for (const { name } of await columnsOf(client, table)) {
    const { rows } = await client.query("select pg_get_serial_sequence($1, $2) as sequence", [
      quote(table),
      name,
    ]);
    if (rows[0]?.sequence)
      await client.query(`select setval($1, (select max(${quote(name)}) from ${quote(table)}))`, [
        rows[0].sequence,
      ]);
  }
}
