import pg from "pg";
import { shardDatabase } from "@/lib/core/features/sharding/shard-database";
import { openDatabase } from "@/lib/db/open";

export async function queryOnce(url: string, text: string, values?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** The nodes of the Citus cluster whose coordinator this is, the coordinator first. None on one Postgres. */
export async function citusNodes(
  url = process.env.TEST_DATABASE_URL,
): Promise<{ host: string; port: number }[]> {
  if (!url || (await queryOnce(url, "select from pg_extension where extname = 'citus'")).length === 0)
    return [];
  return queryOnce(url, "select nodename as host, nodeport as port from pg_dist_node order by groupid");
}

export function urlOf(serverUrl: string, database: string, node?: { host: string; port: number }): string {
  const url = new URL(serverUrl);
  url.pathname = database;
  if (node) url.host = `${node.host}:${node.port}`;
  return url.href;
}

function onEachServer(serverUrl: string, nodes: { host: string; port: number }[], statement: string) {
  const urls = nodes.map((node) => urlOf(serverUrl, new URL(serverUrl).pathname, node));
  return Promise.all((urls.length > 0 ? urls : [serverUrl]).map((url) => queryOnce(url, statement)));
}

/** Gives its URL. On a Citus coordinator it is made on every node of the same cluster, and sharded unless told not to. */
export async function createDatabase(
  serverUrl: string,
  name: string,
  { shard = true } = {},
): Promise<string> {
  const nodes = await citusNodes(serverUrl);
  await onEachServer(serverUrl, nodes, `create database ${name}`);
  const url = urlOf(serverUrl, name);
  if (nodes.length === 0) return url;
  await onEachServer(url, nodes, "create extension citus");
  for (const [place, { host, port }] of nodes.entries())
    await queryOnce(url, `select ${place === 0 ? "citus_set_coordinator_host" : "citus_add_node"}($1, $2)`, [
      host,
      port,
    ]);
  if (shard) await shardIfCitus(url);
  return url;
}

export async function dropDatabase(serverUrl: string, name: string): Promise<void> {
  await onEachServer(serverUrl, await citusNodes(serverUrl), `drop database if exists ${name} with (force)`);
}

export async function shardIfCitus(url: string): Promise<void> {
  if ((await citusNodes(url)).length === 0) return;
  const database = await openDatabase({ url });
  await shardDatabase(database).finally(database.close);
}
