import { mkdir } from "node:fs/promises";
import { join, resolve } from "node:path";
import { startEngine } from "@/lib/db/embedded/engine";
import { lockFolder } from "@/lib/db/embedded/folder-lock";
import { WorkerSocket } from "@/lib/db/embedded/socket";
import { scheduleUpkeep } from "@/lib/db/embedded/upkeep";
import type { Database } from "@/lib/db/open";
import { createPool } from "@/lib/db/pool";

export class FolderInUse extends Error {
  constructor(folder: string) {
    super(
      `Another Cairn process is using the data folder ${folder}. Stop it, or set CAIRN_DATA_DIR to another folder.`,
    );
  }
}

/** Where Postgres's own files are within a data folder. */
export function databaseFolder(dataDir: string): string {
  return join(dataDir, "database");
}

export async function openEmbedded(dataDir: string): Promise<Omit<Database, "db" | "isSharded">> {
  const folder = resolve(dataDir);
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch((cause: NodeJS.ErrnoException) => {
    throw new Error(
      `Cannot use ${folder} as the data folder (${cause.code}). Set CAIRN_DATA_DIR to a folder you can write to.`,
      { cause },
    );
  });
  const unlock = await lockFolder(folder);
  if (!unlock) throw new FolderInUse(folder);
  const engine = await startEngine(databaseFolder(folder)).catch(async (cause: Error) => {
    await unlock();
    throw new Error(
      `Cannot open the database in ${folder} (${cause.message}). Check the folder's permissions and free space, or restore a backup into a new folder.`,
      { cause },
    );
  });
  const pool = createPool({
    // PGlite has a single session: a second connection would share the first one's transaction.
    max: 1,
    idleTimeoutMillis: 0,
    connectionTimeoutMillis: 60_000,
    stream: () => new WorkerSocket(engine.connect),
    // Stated, so that PGUSER, PGSSLMODE and the like cannot reach this connection.
    user: "postgres",
    database: "postgres",
    ssl: false,
  });
  const stopUpkeep = scheduleUpkeep(pool);
  return {
    pool,
    engine: "embedded",
    async close() {
      await stopUpkeep();
      await pool.end();
      await engine.stop();
      await unlock();
    },
  };
}
