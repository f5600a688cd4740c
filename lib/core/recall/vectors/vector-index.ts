import { sql } from "drizzle-orm";
import { type Cairn, resource } from "@/lib/core/kernel/context/cairn";
import type { Db } from "@/lib/core/kernel/context/context";
import { indexedType, MAX_INDEXED_DIMENSIONS, type Space, spaceCondition } from "./space";

/** Below this a bank is scanned, which is exact and about as fast. Above it the bank gets an HNSW index of its own. */
export const INDEX_FROM = 4000;
const KNOWN_FOR_MS = 10_000;
const INDEX_NAME = /^vec_([0-9a-f]{32})_([0-9a-f]+_\d+)$/;

const LIST_INDEXES = sql`
  select indexrelid::regclass::text as name, indisvalid as is_valid
  from pg_index where indrelid = 'memory_vectors'::regclass and not indisprimary`;

function nameOf({ bankId, model, dimensions }: Space): string {
  return `vec_${bankId.replaceAll("-", "")}_${model}_${dimensions}`;
}

function knownIndexes(cairn: Cairn): { names: Set<string>; until: number } {
  return resource(cairn, "semantic.indexes", () => ({ names: new Set(), until: 0 }));
}

/** May be a few seconds out of date, which costs speed but never changes what can be found. */
export async function hasIndex(cairn: Cairn, db: Db, space: Space): Promise<boolean> {
  const known = knownIndexes(cairn);
  if (Date.now() >= known.until) {
    const { rows } = await db.execute<{ name: string; is_valid: boolean }>(LIST_INDEXES);
    known.names = new Set(rows.filter((row) => row.is_valid).map((row) => row.name));
    known.until = Date.now() + KNOWN_FOR_MS;
  }
  return known.names.has(nameOf(space));
}

/** Whether the bank is too large to scan and has no index yet. Unlike `hasIndex`, it is never out of date. */
export async function lacksIndex(cairn: Cairn, space: Space): Promise<boolean> {
  const { db, pool } = cairn.database;
  if (await hasIndex(cairn, db, space)) return false;
  const { rows } = await pool.query(
    `select from memory_vectors where ${spaceCondition(space)} offset ${INDEX_FROM - 1} limit 1`,
  );
  if (rows.length === 0) return false;
  knownIndexes(cairn).until = 0;
  return !(await hasIndex(cairn, db, space));
}

function concurrently(cairn: Cairn): string {
  return cairn.database.engine === "postgres" ? "concurrently" : "";
}

async function build(cairn: Cairn, space: Space, signal: AbortSignal): Promise<void> {
  const { pool, engine } = cairn.database;
  const type = indexedType(space);
  const client = await pool.connect();
  let cancel = (): void => {};
  try {
    const { rows } = await client.query<{ pid: number }>("select pg_backend_pid() as pid");
    cancel = () => void pool.query("select pg_cancel_backend($1)", [rows[0]?.pid]).catch(() => {});
    if (engine === "postgres") signal.addEventListener("abort", cancel);
    // A graph that fits in memory builds many times faster. A parallel build needs more shared memory than a container has.
    await client.query("set maintenance_work_mem = '256MB'; set max_parallel_maintenance_workers = 0");
    // An interrupted build leaves an invalid index under the same name.
    await client.query(`drop index ${concurrently(cairn)} if exists ${nameOf(space)}`);
    await client.query(`
      create index ${concurrently(cairn)} ${nameOf(space)} on memory_vectors
      using hnsw ((embedding::${type}(${space.dimensions})) ${type}_ip_ops) where ${spaceCondition(space)}`);
  } finally {
    signal.removeEventListener("abort", cancel);
    await client.query("reset maintenance_work_mem; reset max_parallel_maintenance_workers").catch(() => {});
    client.release();
    knownIndexes(cairn).until = 0;
  }
}

/** Gives a large bank its index. False if that must wait for another bank's build, as two would deadlock. */
export async function indexIfLarge(cairn: Cairn, space: Space, signal: AbortSignal): Promise<boolean> {
  const { pool } = cairn.database;
  if (space.dimensions > MAX_INDEXED_DIMENSIONS || !(await lacksIndex(cairn, space))) return true;
  const building = await pool.query(`
    select from pg_stat_activity
    where datname = current_database() and state = 'active' and query ~ '^\\s*create index concurrently vec_'`);
  if (building.rows.length > 0) return false;
  await build(cairn, space, signal);
  // Without statistics the planner takes the bank for a handful of rows, and ignores the index.
  await pool.query("analyze memory_vectors (bank_id, model, dimensions)");
  return true;
}

/** Drops the indexes of deleted banks and of earlier models. */
export async function dropUnusedIndexes(cairn: Cairn, current: Omit<Space, "bankId">): Promise<void> {
  const { db, pool } = cairn.database;
  const { rows } = await db.execute<{ name: string }>(LIST_INDEXES);
  for (const { name } of rows) {
    const [, bankId, model] = INDEX_NAME.exec(name) ?? [];
    if (!bankId) continue;
    const bank = await pool.query("select from banks where id = $1", [bankId]);
    if (bank.rowCount === 1 && model === `${current.model}_${current.dimensions}`) continue;
    await pool.query(`drop index ${concurrently(cairn)} if exists ${name}`);
    knownIndexes(cairn).until = 0;
  }
}
