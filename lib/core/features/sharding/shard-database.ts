import type pg from "pg";
import { hasVectorTable } from "@/lib/core/recall/vectors/vector-table";
import { dropForeignKeys, ownTables, quote } from "@/lib/db/catalog";
import { isSharded, placeTables } from "@/lib/db/citus";
import { applyMigrations, knownMigrations } from "@/lib/db/migrate";
import type { Database } from "@/lib/db/open";
import { inTransaction } from "@/lib/db/pool";

export interface Sharding {
  /** False if it was sharded already. */
  changed: boolean;
  workers: number;
  shards: number;
}

/** With more than one connection to a node, a transaction could not both read many banks and create or delete one. */
const ONE_CONNECTION = "citus.multi_shard_modify_mode = 'sequential'";

/** Splits a new or an existing database by bank, all or nothing. Doing it again changes nothing. */
export function shardDatabase({ pool }: Database): Promise<Sharding> {
  return inTransaction(pool, async (client) => {
    const workers = await countWorkers(client);
    await keepToOneConnection(client);
    await applyMigrations(client, knownMigrations());
    const changed = !(await isSharded(client));
    if (changed) {
      const vectors = (await hasVectorTable(client)) ? ["memory_vectors"] : [];
      const tables = [...(await ownTables(client)), ...vectors];
      const foreignKeys = await dropForeignKeys(client, tables);
      await placeTables(client, tables);
      for (const statement of foreignKeys) await client.query(statement);
    }
    const shards = await client.query("select from pg_dist_shard where logicalrelid = 'memories'::regclass");
    return { changed, workers, shards: shards.rowCount ?? 0 };
  });
}

async function countWorkers(client: pg.ClientBase): Promise<number> {
  if (!(await client.query("select from pg_extension where extname = 'citus'")).rowCount) {
    throw new Error(
      "This database does not have Citus. Run CREATE EXTENSION citus in it, on the coordinator and on each worker. Nothing was changed.",
    );
  }
  const { rows } = await client.query<{ is_worker: boolean }>(
    "select groupid <> 0 as is_worker from pg_dist_node where isactive and noderole = 'primary'",
  );
  const workers = rows.filter(({ is_worker }) => is_worker).length;
  if (workers > 0 && workers < rows.length) return workers;
  throw new Error(
    "Citus must know its coordinator and at least one worker in this database. Run citus_set_coordinator_host and citus_add_node there. Nothing was changed.",
  );
}

async function keepToOneConnection(client: pg.ClientBase): Promise<void> {
  const { rows } = await client.query<{ name: string }>("select current_database() as name");
  await client.query(`set local ${ONE_CONNECTION}`);
  await client.query(`alter database ${quote(rows[0]?.name ?? "")} set ${ONE_CONNECTION}`);
}
