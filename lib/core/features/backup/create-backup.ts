import type pg from "pg";
import { columnsOf, ownTables, quote, TEXT_SETTINGS } from "@/lib/db/catalog";
import { beginning, takeSnapshotOfAllNodes } from "@/lib/db/citus";
import { knownMigrations, refuseNewerSchema, schemaVersion } from "@/lib/db/migrate";
import type { Database } from "@/lib/db/open";
import { inTransaction } from "@/lib/db/pool";
import { version } from "@/lib/package";
import { type BackupSummary, type Entry, FORMAT, type Row, type Section, writeBackupFile } from "./file";
import { hasQueue, QUEUED_JOBS, QUEUED_JOBS_QUERY } from "./queued-jobs";

const BATCH_CHARACTERS = 4_000_000;

/** Writes everything that the database held at one instant. Writers are not held up. */
export function createBackup(
  database: Database,
  path: string,
  onRows: (count: number) => void = () => {},
): Promise<BackupSummary> {
  async function copy(client: pg.PoolClient): Promise<BackupSummary> {
    if (database.isSharded) await takeSnapshotOfAllNodes(database.pool, client);
    const schema_version = await schemaVersion(client);
    if (schema_version === 0) throw new Error("This database holds no Cairn data. Check DATABASE_URL.");
    refuseNewerSchema(schema_version, knownMigrations());
    const about = { schema_version, cairn_version: version, created_at: new Date().toISOString() };
    const tables: Record<string, number> = {};
    let total = 0;

    async function* entries(): AsyncGenerator<Entry[]> {
      yield [{ ...FORMAT, ...about }];
      for (const { section, query } of await sectionsOf(client)) {
        yield [section];
        let count = 0;
        for await (const rows of batchesOf(client, query)) {
          yield rows;
          count += rows.length;
          onRows(total + count);
        }
        tables[section.table] = count;
        total += count;
      }
    }
    await writeBackupFile(path, entries());
    return { ...about, tables };
  }
  return inTransaction(
    database.pool,
    copy,
    beginning(database, TEXT_SETTINGS, "begin isolation level repeatable read read only"),
  );
}

async function sectionsOf(client: pg.ClientBase): Promise<{ section: Section; query: string }[]> {
  const sections = [];
  for (const table of await ownTables(client)) {
    const columns = (await columnsOf(client, table)).map((column) => column.name);
    const query = `select ${columns.map((name) => `${quote(name)}::text`).join(", ")} from ${quote(table)}`;
    sections.push({ section: { table, columns }, query });
  }
  if (await hasQueue(client)) sections.push({ section: QUEUED_JOBS, query: QUEUED_JOBS_QUERY });
  return sections;
}

/** Fetches fewer rows at a time where they are large. */
async function* batchesOf(client: pg.ClientBase, query: string): AsyncGenerator<Row[]> {
  await client.query(`declare backup no scroll cursor for ${query}`);
  for (let size = 16; ; ) {
    const { rows } = await client.query<Row>({ text: `fetch ${size} from backup`, rowMode: "array" });
    if (rows.length === 0) break;
    yield rows;
    const characters = rows.flat().reduce((sum, cell) => sum + (cell?.length ?? 0), 1);
    size = Math.min(2 * size, 256, Math.ceil((rows.length * BATCH_CHARACTERS) / characters));
  }
  await client.query("close backup");
}
