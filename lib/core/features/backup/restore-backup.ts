import type pg from "pg";
import { EMPTY_QUEUE } from "@/lib/core/kernel/jobs/table";
import { openConfiguredDatabase } from "@/lib/core/kernel/settings/open-database";
import type { Settings } from "@/lib/core/kernel/settings/settings";
import {
  advanceSequences,
  columnsOf,
  dropForeignKeys,
  dropPlainIndexes,
  ownTables,
  quote,
  TEXT_SETTINGS,
} from "@/lib/db/catalog";
import { applyMigrations, knownMigrations, refuseNewerSchema, schemaVersion } from "@/lib/db/migrate";
import { inTransaction } from "@/lib/db/pool";
import { render } from "@/lib/db/prepared";
import { type BackupSummary, type Row, readBackupFile, type Section } from "./file";
import { installQueue, QUEUED_JOBS, requeueJobs } from "./queued-jobs";
import { verifyBackup } from "./verify-backup";

export interface RestoreOptions {
  /** Discard what the database holds. Without it, one that has an account is refused. */
  replace?: boolean;
  onRows?(done: number, total: number): void;
}

const BATCH_ROWS = 5000;
const BATCH_CHARACTERS = 4_000_000;

/** Loads a backup in one transaction, at the schema that it was taken at, and then migrates it. */
export async function restoreBackup(
  settings: Settings,
  path: string,
  options: RestoreOptions = {},
): Promise<BackupSummary> {
  const summary = await verifyBackup(path);
  const total = Object.values(summary.tables).reduce((sum, count) => sum + count, 0);
  const database = await openConfiguredDatabase(settings);
  try {
    await checkTarget(database.pool, summary.schema_version, options.replace ?? false);
    await installQueue(database.pool);
    const loaded = await inTransaction(database.pool, async (client) => {
      await client.query(TEXT_SETTINGS);
      const tables = await prepareEmptyTables(client, summary.schema_version);
      // Rows come in no order that foreign keys would accept, and indexes are quicker to build afterwards.
      const tighten = [
        ...(await dropPlainIndexes(client, tables)),
        ...(await dropForeignKeys(client, tables)),
      ];
      await load(client, path, tables, (done) => options.onRows?.(done, total));
      for (const statement of tighten) await client.query(statement);
      for (const table of tables) await advanceSequences(client, table);
      await applyMigrations(client, knownMigrations());
      return ownTables(client);
    });
    await database.pool.query(`analyze ${loaded.map(quote).join(", ")}`);
  } finally {
    await database.close();
  }
  return summary;
}

async function checkTarget(pool: pg.Pool, backupSchema: number, replace: boolean): Promise<void> {
  const present = await schemaVersion(pool);
  refuseNewerSchema(present, knownMigrations());
  if (present > backupSchema) {
    throw new Error(
      "This backup is from an earlier Cairn than the database. Restore it into a new database or data folder. Nothing was changed.",
    );
  }
  if (present > 0 && !replace && (await pool.query("select 1 from accounts limit 1")).rowCount) {
    throw new Error(
      "This database already holds accounts. Restore into a new database or data folder, or add --replace to discard what it holds. Nothing was changed.",
    );
  }
}

async function prepareEmptyTables(client: pg.ClientBase, schema: number): Promise<string[]> {
  await applyMigrations(client, knownMigrations().slice(0, schema));
  const tables = await ownTables(client);
  await client.query(`truncate ${tables.map(quote).join(", ")} cascade`);
  await client.query(render(EMPTY_QUEUE).text);
  return tables;
}

async function load(
  client: pg.ClientBase,
  path: string,
  tables: string[],
  onRows: (done: number) => void,
): Promise<void> {
  let insert: ((rows: Row[]) => Promise<unknown>) | undefined;
  let batch: Row[] = [];
  let characters = 0;
  let done = 0;

  async function flush(): Promise<void> {
    if (batch.length > 0) await insert?.(batch);
    done += batch.length;
    onRows(done);
    batch = [];
    characters = 0;
  }

  for await (const entry of readBackupFile(path)) {
    if (Array.isArray(entry)) {
      batch.push(entry);
      for (const cell of entry) characters += cell?.length ?? 0;
      if (batch.length >= BATCH_ROWS || characters >= BATCH_CHARACTERS) await flush();
    } else if ("table" in entry) {
      await flush();
      insert = await inserterFor(client, entry, tables);
    }
  }
  await flush();
}

async function inserterFor(
  client: pg.ClientBase,
  { table, columns }: Section,
  tables: string[],
): Promise<(rows: Row[]) => Promise<unknown>> {
  if (table === QUEUED_JOBS.table) return (rows) => requeueJobs(client, rows);
  const known = tables.includes(table) ? await columnsOf(client, table) : [];
  const cells = columns.map((name, index) => {
    const column = known.find((candidate) => candidate.name === name);
    if (!column)
      throw new Error(
        `The backup holds ${table}.${name}, which its schema does not have. Nothing was changed.`,
      );
    return `(cells->>${index})::${column.type}`;
  });
  const statement = `insert into ${quote(table)} (${columns.map(quote).join(", ")}) overriding system value
    select ${cells.join(", ")} from jsonb_array_elements($1::jsonb) as cells`;
  return (rows) => client.query(statement, [JSON.stringify(rows)]);
}
