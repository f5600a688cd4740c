import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { CairnError } from "@/lib/contract/errors";
import { type Checkout, findCheckout } from "@/lib/hooks/checkout";
import { readText } from "@/lib/hooks/files";

/** What every clone and worktree of a repository has in common. */
export interface Repository {
  /** Names for its bank, shortest first. */
  names: string[];
  /** What it is known by, best first. The later ones are from before it had a remote, or a commit. */
  marks: string[];
}

const MOST_HOPS = 5;

export function currentCheckout(): Checkout {
  const checkout = findCheckout(process.cwd());
  if (checkout) return checkout;
  throw new CairnError(
    "invalid_input",
    `${process.cwd()} is not in a git repository. Run this in your project's.`,
  );
}

/** The folder of the main worktree, or of a bare repository. */
export function folderOf(commonDir: string): string {
  return basename(commonDir).startsWith(".") ? dirname(commonDir) : commonDir;
}

function remoteOf(commonDir: string): string | undefined {
  const config = readText(join(commonDir, "config")) ?? "";
  const remotes = [...config.matchAll(/^\[remote "(.*)"\]\s*(?:^[^[].*\n)*?\s*url\s*=\s*"?(.*?)"?\s*$/gm)];
  return (remotes.find(([, name]) => name === "origin") ?? remotes[0])?.[2];
}

/** `host/owner/name`, the same over SSH and HTTPS and without any credential. Undefined for a folder. */
function addressOf(remote: string): string | undefined {
  const found =
    /^(?!file:)[\w+]+:\/\/(?:[^/]*@)?([^/:]+)(?::\d*)?\/+([^?#]+)/.exec(remote) ??
    /^(?!file:)(?:[^/]*@)?([^/:]{2,}):\/*(.+)/.exec(remote);
  return found ? `${found[1]}/${found[2]?.replace(/(\.git)?\/*$/, "")}`.toLowerCase() : undefined;
}

/** Follows a clone of a folder back to where it came from. */
function sourceOf(commonDir: string, hops = 0): { address?: string; folder: string } {
  const [remote, folder] = [remoteOf(commonDir), folderOf(commonDir)];
  const address = remote && addressOf(remote);
  if (!remote || address || hops === MOST_HOPS) return { address, folder };
  const path = resolve(folder, remote.replace(/^file:\/\//, ""));
  if (!existsSync(path)) return { folder: folderOf(path) };
  const source = existsSync(join(path, ".git")) ? findCheckout(path)?.commonDir : undefined;
  return sourceOf(source ?? realpathSync(path), hops + 1);
}

function firstCommit({ root }: Checkout): string | undefined {
  const args = ["rev-list", "--max-parents=0", "--first-parent", "HEAD"];
  const { status, stdout } = spawnSync("git", args, { cwd: root, encoding: "utf8" });
  return status === 0 ? stdout.slice(0, 12) : undefined;
}

export function identify(checkout: Checkout): Repository {
  const { address, folder } = sourceOf(checkout.commonDir);
  const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 12);
  const name = basename(folder)
    .replace(/\.git$/, "")
    .replace(/\s+/g, "-");
  const commit = firstCommit(checkout);
  const marks = [
    address?.replace(/\s+/g, "-"),
    commit && `${name}@${commit}`,
    `${name}@${digest(folder)}`,
  ].filter((mark): mark is string => Boolean(mark));
  const parts = address?.split("/") ?? [name];
  const short = parts.at(-1) as string;
  const names = [short, parts.slice(-2).join("-"), `${short}-${digest(marks[0] as string).slice(0, 6)}`];
  return { names: [...new Set(names)].map((one) => `project-${one}`), marks };
}
