import { type MigrationMeta, readMigrationFiles } from "drizzle-orm/migrator";
import type pg from "pg";
import type { Database } from "@/lib/db/open";
import { inTransaction } from "@/lib/db/pool";
import { reachExtension, requireRights } from "@/lib/db/rights";
import { packagePath } from "@/lib/package";
import { placeNewTable } from "./citus";

const EXTENSIONS = ["pg_trgm", "btree_gin"];
const CREATES_TABLE = /^\s*create table(?: if not exists)? "?(\w+)/im;

export function knownMigrations(): MigrationMeta[] {
  return readMigrationFiles({ migrationsFolder: packagePath("drizzle") });
}

/** Brings the schema up to date, all or nothing. Safe when several processes start at once. */
export async function migrate(database: Database): Promise<void> {
  await inTransaction(database.pool, (client) => applyMigrations(client, knownMigrations()));
}

/** Applies those of `migrations` that the database lacks, in the caller's transaction. */
export async function applyMigrations(client: pg.ClientBase, migrations: MigrationMeta[]): Promise<void> {
  // A transaction's lock, not a session's: PgBouncer hands the session to others between transactions.
  await client.query("select pg_advisory_xact_lock(hashtext('cairn:migrate'))");
  await requireRights(client);
  await client.query(`create table if not exists cairn_migrations (
    version integer primary key, hash text not null, applied_at timestamptz not null default now())`);
  const applied = await schemaVersion(client);
  refuseNewerSchema(applied, migrations);
  if (applied === 0) await installExtensions(client);
  if (applied < migrations.length) for (const name of EXTENSIONS) await reachExtension(client, name);
  for (const [index, migration] of migrations.entries()) {
    if (index < applied) continue;
    for (const statement of migration.sql) {
      await client.query(statement);
      const created = CREATES_TABLE.exec(statement)?.[1];
      if (created) await placeNewTable(client, created);
    }
    await client.query("insert into cairn_migrations (version, hash) values ($1, $2)", [
      index + 1,
      migration.hash,
    ]);
  }
}

export function refuseNewerSchema(applied: number, known: MigrationMeta[]): void {
  if (applied <= known.length) return;
  throw new Error(
    `This database was written by a newer Cairn (schema ${applied}; this version knows ${known.length}). Upgrade Cairn to open it. Nothing was changed.`,
  );
}

/** How many migrations the database has had. */
export async function schemaVersion(client: pg.ClientBase | pg.Pool): Promise<number> {
  if (!(await client.query("select 1 where to_regclass('cairn_migrations') is not null")).rowCount) return 0;
  const { rows } = await client.query<{ version: number | null }>(
    "select max(version) as version from cairn_migrations",
  );
  return rows[0]?.version ?? 0;
}

async function installExtensions(client: pg.ClientBase): Promise<void> {
  for (const name of EXTENSIONS) {
    await client.query(`create extension if not exists ${name}`).catch((cause: Error) => {
      throw new Error(
        `Cairn needs the Postgres extension ${name} (${cause.message}). Have the database's owner run CREATE EXTENSION ${name}.`,
        { cause },
      );
    });
  }
}
