import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { packagePath } from "@/lib/package";
import { idOf, save } from "./simulated-disk.cjs";
import { tempFolder } from "./storage";

const BLOCK_BYTES = 4096;

/** The recorder finds a descriptor's file through /proc. */
export const canCutPower = process.platform === "linux";

export interface SimulatedDisk {
  /** The folder that is on this disk. */
  root: string;
  /** For a process whose syncs are to count. With `failAtSync`, it dies in place of that one. */
  env(failAtSync?: number): Record<string, string>;
  /** Writes what a power cut would leave now to a new folder. `survives` picks unsynced blocks that got there anyway. */
  copySurvivors(target: string, survives?: () => boolean): void;
  /** Replaces `root` with those survivors. Its process must have ended. */
  cutPower(survives?: () => boolean): void;
  remove(): void;
}

function contentsOf(path: string): Buffer {
  return existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
}

function survivingBytes(saved: string, survives?: () => boolean): Buffer {
  const synced = contentsOf(saved);
  if (!survives) return synced;
  const latest = contentsOf(`${saved}.latest`);
  const bytes = Buffer.concat([synced], survives() ? latest.length : synced.length);
  for (let at = 0; at < Math.min(bytes.length, latest.length); at += BLOCK_BYTES) {
    if (survives()) latest.copy(bytes, at, at, at + BLOCK_BYTES);
  }
  return bytes;
}

/** A disk that keeps only what POSIX promises: synced bytes, under names whose folder was synced. */
export async function createSimulatedDisk(): Promise<SimulatedDisk> {
  const home = realpathSync(await tempFolder());
  const root = join(home, "root");
  const disk = join(home, "disk");
  mkdirSync(root);
  mkdirSync(disk);

  function rebuild(id: string, target: string, survives?: () => boolean): void {
    const saved = join(disk, id);
    if (id.startsWith("file")) writeFileSync(target, survivingBytes(saved, survives));
    else {
      mkdirSync(target, { mode: 0o700 });
      const entries: Record<string, string> = JSON.parse(String(contentsOf(saved)) || "{}");
      for (const [name, child] of Object.entries(entries)) rebuild(child, join(target, name), survives);
    }
  }

  function settle(): void {
    rmSync(disk, { recursive: true });
    mkdirSync(disk);
    for (const name of ["", ...readdirSync(root, { recursive: true, encoding: "utf8" })])
      save(disk, join(root, name));
  }

  const copySurvivors: SimulatedDisk["copySurvivors"] = (target, survives) =>
    rebuild(idOf(root)!, target, survives);
  return {
    root,
    copySurvivors,
    env: (failAtSync) => ({
      NODE_OPTIONS: `--require ${JSON.stringify(packagePath("lib", "testing", "simulated-disk.cjs"))}`,
      SIMULATED_DISK: JSON.stringify({ root, disk, failAtSync }),
    }),
    cutPower(survives) {
      copySurvivors(join(home, "survivors"), survives);
      rmSync(root, { recursive: true });
      renameSync(join(home, "survivors"), root);
      settle();
    },
    remove: () => rmSync(home, { recursive: true, force: true }),
  };
}
