// Loaded into every thread of a process under test, this keeps a copy of what a disk is sure to hold: each file's
// bytes and each folder's names as they were at its last sync. power-cut.ts reads that copy.
const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const { join } = require("node:path");

/** @param {string} path */
function idOf(path) {
  const stats = fs.lstatSync(path, { bigint: true, throwIfNoEntry: false });
  if (stats?.isDirectory()) return `folder-${stats.ino}`;
  return stats?.isFile() ? `file-${stats.ino}` : undefined;
}

/** A second link shows the unsynced bytes, and keeps the inode from being reused. @param {string} disk @param {string} path */
function track(disk, path) {
  const id = idOf(path);
  const link = join(disk, `${id}.latest`);
  if (id?.startsWith("file") && !fs.existsSync(link)) fs.linkSync(path, link);
  return id;
}

/** @param {string} path */
function modified(path) {
  return fs.statSync(path, { bigint: true, throwIfNoEntry: false })?.mtimeNs ?? 0n;
}

/** Records a sync. `beforeChange` runs if there is anything to save. @param {string} disk @param {string} path */
function save(disk, path, beforeChange = () => {}) {
  const id = track(disk, path);
  if (!id) return;
  const saved = join(disk, id);
  if (modified(path) < modified(saved)) return;
  beforeChange();
  if (id.startsWith("file")) fs.copyFileSync(path, `${saved}.partial`);
  else {
    const entries = fs.readdirSync(path).map((name) => [name, track(disk, join(path, name))]);
    fs.writeFileSync(`${saved}.partial`, JSON.stringify(Object.fromEntries(entries)));
  }
  fs.renameSync(`${saved}.partial`, saved);
}

if (process.env.SIMULATED_DISK) {
  const { root, disk, failAtSync } = JSON.parse(process.env.SIMULATED_DISK);
  const { fsyncSync } = fs;
  let syncs = 0;
  fs.fsyncSync = (file) => {
    fsyncSync(file);
    const path = fs.readlinkSync(`/proc/self/fd/${file}`);
    if (!`${path}/`.startsWith(`${root}/`)) return;
    save(disk, path, () => {
      if (++syncs === failAtSync) process.kill(process.pid, "SIGKILL");
    });
  };
  syncBuiltinESMExports();
}

module.exports = { idOf, save };
