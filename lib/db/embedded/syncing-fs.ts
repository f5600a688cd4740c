// As shipped, PGlite never syncs: it starts Postgres with fsync off, and Emscripten's file system for Node has no
// such call. This supplies it. It rests on PGlite's internals, so power-cut.test.ts guards it across upgrades.
import { fsyncSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { NodeFS } from "@electric-sql/pglite/nodefs";
import { syncFolder } from "@/lib/db/embedded/sync-files";

interface FileNode {
  isFolder: boolean;
}

/** The parts of Emscripten's NODEFS that are used here. */
interface HostFiles {
  realPath(node: FileNode): string;
  /** Turns Node's errors into the error numbers that Postgres expects. */
  tryFSOperation(operation: () => void): void;
  node_ops: { mknod(parent: FileNode, ...details: unknown[]): FileNode };
  stream_ops: { fsync?(stream: { node: FileNode; nfd: number }): number };
}

/** Emscripten's `fdatasync` does nothing and cannot be replaced, so the log must use `fsync`. */
export const SYNCING_START_PARAMS = [
  ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
  ...["-c", "wal_sync_method=fsync"],
];

function addSync(files: HostFiles): void {
  // Postgres trusts the sync of a table's new file to save its name as well, which not every file system does.
  const withNewNames = new Set<string>();
  const { mknod } = files.node_ops;
  files.node_ops.mknod = (parent, ...details) => {
    withNewNames.add(files.realPath(parent));
    return mknod(parent, ...details);
  };
  files.stream_ops.fsync = ({ node, nfd }) => {
    files.tryFSOperation(() => {
      if (node.isFolder) syncFolder(files.realPath(node));
      else fsyncSync(nfd);
      for (const folder of withNewNames) syncFolder(folder);
      withNewNames.clear();
    });
    return 0;
  };
}

/** In place before Postgres starts, so that recovery syncs too. */
export class SyncingFS extends NodeFS {
  override async init(...[pg, options]: Parameters<NodeFS["init"]>): ReturnType<NodeFS["init"]> {
    const install = (module: object): void => addSync((module as { NODEFS: HostFiles }).NODEFS);
    return super.init(pg, { ...options, preRun: [...(options.preRun ?? []), install] });
  }
}
