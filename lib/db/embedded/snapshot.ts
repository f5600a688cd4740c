import { constants } from "node:fs";
import { appendFile, cp, mkdtemp, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { databaseFolder } from "@/lib/db/embedded/open";
import type { Queryable } from "@/lib/db/embedded/session-transaction";
import type { SharedSession } from "@/lib/db/embedded/shared-session";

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
 * Copies a running embedded database to a new data folder inside its own, and returns that folder. Holding the session
 * keeps out changes and checkpoints. Reads go on and may rewrite pages, which the log repairs when the copy is opened.
 */
export function snapshotEmbedded(session: SharedSession, dataDir: string): Promise<string> {
  async function snapshot(transaction: Queryable): Promise<string> {
    await transaction.query("checkpoint");
    const copy = await mkdtemp(join(dataDir, PREFIX));
    try {
      await copyLogLast(databaseFolder(dataDir), databaseFolder(copy));
      await skipSyncing(copy);
      return copy;
    } catch (error) {
      await rm(copy, { recursive: true, force: true });
      throw error;
    }
  }
  return session.own(snapshot, { readOnly: true });
}

/** A page reaches its file only after its log record does, so a log that is copied last covers every page. */
async function copyLogLast(from: string, to: string): Promise<void> {
  const options = { recursive: true, mode: constants.COPYFILE_FICLONE };
  const leftOut = [join(from, "pg_wal"), join(from, "base", "pgsql_tmp")];
  await cp(from, to, { ...options, filter: (path) => !leftOut.includes(path) });
  await cp(join(from, "pg_wal"), join(to, "pg_wal"), options);
}
