// All that Citus needs to be told. The statements that read and write banks are the same as on one Postgres.
import type pg from "pg";

type Client = Pick<pg.ClientBase, "query">;

/** Access is decided from these, so every node has a copy. */
export const COPIED_TABLES = ["accounts", "banks", "bank_shares"];

/** Each of a bank's other tables is split like this one, so all of a bank is on one node. */
const ROOT = "bank_states";

async function isKnownToCitus(client: Client, table: string): Promise<boolean> {
  if (!(await client.query("select where to_regclass('pg_catalog.pg_dist_partition') is not null")).rowCount)
    return false;
  const known = await client.query("select from pg_dist_partition where logicalrelid = to_regclass($1)", [
    table,
  ]);
  return known.rowCount === 1;
}

export function isSharded(client: Client): Promise<boolean> {
  return isKnownToCitus(client, ROOT);
}

/**
 * What to send, in turn, to begin a transaction with `set local` statements. Citus passes a setting on to its workers
 * together with all that was sent beside it, so there the settings go by themselves.
 */
export function beginning(
  { isSharded }: { isSharded: boolean },
  settings: string,
  begin = "begin",
): string[] {
  return isSharded
    ? [`${begin}; set local citus.propagate_set_commands = 'local'`, settings]
    : [`${begin}; ${settings}`];
}

/** Splits a table by bank, if it belongs to banks. It must have no foreign key yet. */
async function distribute(client: Client, table: string): Promise<void> {
  const { rowCount } = await client.query(
    "select create_distributed_table(attrelid, attname, colocate_with => $2) from pg_attribute where attrelid = $1::regclass and attname = 'bank_id'",
    [table, table === ROOT ? "none" : ROOT],
  );
  // Citus leaves the rows in the coordinator too, where no delete would ever reach them.
  if (rowCount) await client.query("select truncate_local_data_after_distributing_table($1)", [table]);
}

/** Call it between creating a table and adding its foreign keys. On one Postgres it does nothing. */
export async function placeNewTable(client: Client, table: string): Promise<void> {
  if ((await isSharded(client)) && !(await isKnownToCitus(client, table))) await distribute(client, table);
}

/** Copies or splits each of the tables, which must have no foreign keys. Those of no bank stay on the coordinator. */
export async function placeTables(client: Client, tables: string[]): Promise<void> {
  for (const table of COPIED_TABLES) {
    await client.query("select create_reference_table($1)", [table]);
    await client.query("select truncate_local_data_after_distributing_table($1)", [table]);
  }
  for (const table of new Set([ROOT, ...tables]))
    if (!COPIED_TABLES.includes(table)) await distribute(client, table);
}

/**
 * Has the caller's transaction, which must be `repeatable read` and not yet have read, see every node as of one moment.
 * Commits that span nodes wait meanwhile, since each first writes to the table that is locked here.
 */
export async function takeSnapshotOfAllNodes(pool: pg.Pool, client: Client): Promise<void> {
  const guard = await pool.connect();
  try {
    await guard.query("begin; lock table pg_dist_transaction in exclusive mode");
    await client.query(`select count(*) from ${ROOT}`);
  } finally {
    // Closing the connection ends its transaction.
    guard.release(true);
  }
}

export async function bytesOnWorkers(client: Client): Promise<number> {
  const { rows } = await client.query<{ bytes: number }>(
    "select sum(result::float8) as bytes from run_command_on_workers('select pg_database_size(current_database())') where success",
  );
  return rows[0]?.bytes ?? 0;
}
