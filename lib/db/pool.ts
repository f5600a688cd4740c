import pg from "pg";
import parseDate from "postgres-date";

// A program that embeds Cairn shares `pg` with it, and may have changed how times are read.
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.TIMESTAMPTZ, (text) => parseDate(text));

/** A pool that outlives its connections: a broken one fails its own queries and is replaced. */
export function createPool(config: pg.PoolConfig): pg.Pool {
  const pool = new pg.Pool({ ...config, types });
  const borrowed = new WeakSet<pg.PoolClient>();
  pool.on("acquire", (client) => borrowed.add(client));
  pool.on("release", (_error, client) => borrowed.delete(client));
  // The pool has already dropped the idle connection; an unheard event would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) =>
    client.on("error", (error) => {
      if (!borrowed.has(client)) return;
      // Drizzle never returns a connection whose BEGIN failed, which would drain the pool for good.
      const release = client.release;
      client.release = () => {};
      release(error);
    }),
  );
  return pool;
}

/** Runs `work` on one connection between `begin` and a commit, and rolls back if it throws. */
export async function inTransaction<T>(
  pool: pg.Pool,
  work: (client: pg.PoolClient) => Promise<T>,
  begin = ["begin"],
): Promise<T> {
  const client = await pool.connect();
  try {
    for (const statement of begin) await client.query(statement);
    const result = await work(client);
    await client.query("commit");
    return result;
  } catch (error) {
    await client.query("rollback").catch(() => {});
    throw error;
  } finally {
    client.release();
  }
}
