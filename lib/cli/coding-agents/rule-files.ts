import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { zipSync } from "fflate";
import { folderAt } from "@/lib/cli/import/folder-source";
import { findIncluded } from "@/lib/contract/import-includes";
import type { Checkout } from "@/lib/hooks/checkout";
import type { Client } from "./clients";
import { folderOf } from "./repository";

export interface RuleFile {
  /** What it is imported as. */
  name: string;
  path: string;
  /** It is this person's, and not in the repository. */
  isPersonal: boolean;
}

const FILES = ["CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md", "GEMINI.md", ".cursorrules"];
const FOLDERS = [".claude/rules", ".cursor/rules"];

function markdownIn(folder: string | undefined): string[] {
  if (!folder || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names
    .filter((name) => /\.mdc?$/.test(name))
    .map((name) => name.replaceAll(sep, "/"))
    .sort();
}

/** The repository's rule files, and what the client has remembered about it. */
export async function findRuleFiles(client: Client, { root, commonDir }: Checkout): Promise<RuleFile[]> {
  const repository = folderAt(root);
  const names = [
    ...FILES,
    ...FOLDERS.flatMap((folder) => markdownIn(join(root, folder)).map((name) => `${folder}/${name}`)),
  ].filter(repository.has);
  // A file such as CLAUDE.local.md is one person's, and the bank may be the team's.
  const included = (await findIncluded(names, repository)).filter((name) => !/\.local\.\w+$/.test(name));
  const rules = [...names, ...included]
    .map((name) => ({ name, path: realpathSync(join(root, name)), isPersonal: false }))
    // One file often goes by several names.
    .filter(({ path }, index, all) => all.findIndex((one) => one.path === path) === index);
  const folder = client.memoryFolder?.(folderOf(commonDir));
  const own = markdownIn(folder).map((name) => ({
    name: `memory/${name}`,
    path: join(folder as string, name),
    isPersonal: true,
  }));
  return [...rules, ...own].filter(
    ({ path }) => statSync(path).isFile() && readFileSync(path, "utf8").trim() !== "",
  );
}

export function packRuleFiles(files: RuleFile[]): Uint8Array {
  return zipSync(Object.fromEntries(files.map(({ name, path }) => [name, readFileSync(path)])));
}
