import { closeSync, fsyncSync, openSync, readdirSync, renameSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

// Windows and some network drives cannot sync a folder, and one that is not ours may be closed to us or gone.
const CANNOT_SYNC_FOLDER = new Set([
  "EACCES",
  "EBADF",
  "EINVAL",
  "EISDIR",
  "ENOENT",
  "ENOTSUP",
  "EPERM",
  "EROFS",
]);

function sync(path: string, flags: "r" | "r+"): void {
  const file = openSync(path, flags);
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** Puts a folder's list of names on disk. Syncing a file does not do that for its name. */
export function syncFolder(folder: string): void {
  try {
    sync(folder, "r");
  } catch (error) {
    if (!CANNOT_SYNC_FOLDER.has((error as NodeJS.ErrnoException).code ?? "")) throw error;
  }
}

/** Syncs every folder on the way to `path`, any of which may be new. */
export function syncParents(path: string): void {
  for (let child = resolve(path); dirname(child) !== child; child = dirname(child))
    syncFolder(dirname(child));
}

function syncTree(path: string): void {
  if (statSync(path).isDirectory()) {
    for (const name of readdirSync(path)) syncTree(join(path, name));
    syncFolder(path);
  } else sync(path, "r+");
}

/** Gives a finished file or folder its name, such that a power cut leaves it whole or not there. */
export function renameDurably(draft: string, path: string): void {
  syncTree(draft);
  renameSync(draft, path);
  syncFolder(dirname(path));
}
