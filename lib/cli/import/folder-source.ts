import { createReadStream, realpathSync, statSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { basename, dirname, join, resolve, sep } from "node:path";
import { Zip, ZipPassThrough } from "fflate";
import { CairnError } from "@/lib/contract/errors";
import { chooseFiles, filesThatInclude, VAULT_MARK } from "@/lib/contract/import-files";
import { type Folder, findIncluded } from "@/lib/contract/import-includes";

const NEVER_ENTERED = /^(node_modules$|\.(?!(claude|cursor)$))/;

/** The real path of a file, unless it is missing or a link that leads out of the folder. */
function realFileIn(root: string, path: string): string | undefined {
  try {
    const real = realpathSync(join(root, path));
    return real.startsWith(join(realpathSync(root), sep)) && statSync(real).isFile() ? real : undefined;
  } catch {
    return undefined;
  }
}

export function folderAt(root: string): Folder {
  return {
    has: (path) => realFileIn(root, path) !== undefined,
    read: (path) => readFile(join(root, path), "utf8"),
  };
}

/** A folder's memory files as one zip, so that they are imported together or not at all. */
export async function packFolder(
  root: string,
  markdownOnly: boolean,
): Promise<{ data: AsyncIterable<Uint8Array>; note?: string }> {
  const folder = folderAt(root);
  const all = await listFiles(root, "");
  // With a name before each path, a lone subfolder is not taken for the folder itself.
  const choice = chooseFiles(
    all.map((path) => `folder/${path}`),
    markdownOnly,
  );
  const { kind } = choice;
  const chosen = choice.paths.map((path) => path.slice("folder/".length));
  const archives = kind === "files" ? all.filter((path) => /\.zip$/i.test(path)) : [];
  const own = [...chosen, ...archives].filter(folder.has);
  const paths = onceEach(root, [
    ...own,
    ...(await findIncluded(filesThatInclude({ kind, paths: own }), folder)),
  ]);
  if (paths.length === 0)
    throw new CairnError("invalid_input", `${root} holds no JSON, CSV, Markdown or text files.`);

  const prefix = basename(resolve(root)) === "memory" ? "memory/" : "";
  const packed = new Set(paths);
  const leavesNotes = kind === "project" && all.some((path) => /\.md$/i.test(path) && !packed.has(path));
  return {
    data: pack(root, paths, prefix, kind === "vault"),
    note: leavesNotes
      ? "Only the rule files and what they include were read. Add --format markdown to read every Markdown file."
      : undefined,
  };
}

/** A Markdown file with the files that it includes, or nothing if it includes none. */
export async function packWithIncludes(file: string): Promise<AsyncIterable<Uint8Array> | undefined> {
  const [root, name] = [dirname(resolve(file)), basename(file)];
  const included = await findIncluded(filesThatInclude(chooseFiles([name])), folderAt(root));
  return included.length > 0 ? pack(root, [name, ...included], "", false) : undefined;
}

/** One file often goes by several names, as when AGENTS.md is a link to CLAUDE.md. */
function onceEach(root: string, paths: string[]): string[] {
  const isClaude = (path: string): number => Number(basename(path) === "CLAUDE.md");
  const nameByFile = new Map<string | undefined, string>();
  for (const path of paths.toSorted((a, b) => isClaude(b) - isClaude(a))) {
    const real = realFileIn(root, path);
    if (!nameByFile.has(real)) nameByFile.set(real, path);
  }
  return [...nameByFile.values()];
}

async function* pack(
  root: string,
  paths: string[],
  prefix: string,
  isVault: boolean,
): AsyncGenerator<Uint8Array> {
  const packed: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    packed.push(bytes);
  });
  // The mark tells the server that a CLAUDE.md among these notes does not make them a project.
  for (const path of isVault ? [VAULT_MARK, ...paths] : paths) {
    const entry = new ZipPassThrough(prefix + path);
    zip.add(entry);
    for await (const chunk of path === VAULT_MARK ? [] : createReadStream(join(root, path))) {
      entry.push(chunk);
      yield* packed.splice(0);
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* packed;
}

async function listFiles(root: string, prefix: string, paths: string[] = []): Promise<string[]> {
  for (const entry of await readdir(join(root, prefix), { withFileTypes: true })) {
    if (!entry.isDirectory()) paths.push(prefix + entry.name);
    else if (NEVER_ENTERED.test(entry.name)) paths.push(`${prefix}${entry.name}/`);
    else await listFiles(root, `${prefix}${entry.name}/`, paths);
  }
  return paths;
}
