import { constants } from "node:fs";
import { appendFile, cp, mkdtemp, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import type pg from "pg";
import { databaseFolder } from "@/lib/db/embedded/open";

const PREFIX = "snapshot-";

/** An interrupted backup leaves its copy behind, with whatever has since been deleted. */
export async function removeSnapshots(dataDir: string): Promise<void> {
  for (const name of await readdir(dataDir)) {
    if (name.startsWith(PREFIX)) await rm(join(dataDir, name), { recursive: true, force: true });
  }
}

/** For a copy that will be thrown away. Opening it would otherwise first sync every file in it. */
export function skipSyncing(dataDir: string): Promise<void> {
  return appendFile(join(databaseFolder(dataDir), "postgresql.auto.conf"), "fsync = off\n");
}

/**
 * Copies a running embedded database to a new data folder inside its own, and returns that folder.
 * The engine has one connection and no background writer, so holding it keeps the files still.
 */
export async function snapshotEmbedded(pool: pg.Pool, dataDir: string): Promise<string> {
  const client = await pool.connect();
  let copy: string | undefined;
  try {
    await client.query("checkpoint");
    copy = await mkdtemp(join(dataDir, PREFIX));
    await cp(databaseFolder(dataDir), databaseFolder(copy), {
      recursive: true,
      mode: constants.COPYFILE_FICLONE,
    });
    await skipSyncing(copy);
    return copy;
  } catch (error) {
    if (copy) await rm(copy, { recursive: true, force: true });
    throw error;
  } finally {
    client.release();
  }
}
