// Git's own files are read here, since starting git would double a hook's time and needs it on PATH.
import { existsSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { readText } from "./files";

export interface Checkout {
  root: string;
  gitDir: string;
  /** The git folder that all of a clone's worktrees share. */
  commonDir: string;
}

export function findCheckout(start: string): Checkout | undefined {
  if (!existsSync(start)) return undefined;
  let root = realpathSync(start);
  while (!existsSync(join(root, ".git"))) {
    if (dirname(root) === root) return undefined;
    root = dirname(root);
  }
  const pointer = /^gitdir: (.+)/.exec(readText(join(root, ".git")) ?? "")?.[1];
  const gitDir = resolve(root, pointer ?? ".git");
  const commonDir = resolve(gitDir, readText(join(gitDir, "commondir"))?.trim() ?? ".");
  return existsSync(commonDir) ? { root, gitDir, commonDir: realpathSync(commonDir) } : undefined;
}

/** A rebase detaches the head, and is still work on its branch. */
export function currentBranch({ gitDir }: Checkout): string | undefined {
  for (const file of ["HEAD", "rebase-merge/head-name", "rebase-apply/head-name"]) {
    const branch = /refs\/heads\/([^.\s]\S*)/.exec(readText(join(gitDir, file)) ?? "")?.[1];
    if (branch) return branch;
  }
  return undefined;
}
