import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { packagePath } from "@/lib/package";
import { ModelError } from "../model-error";

const PACKAGE = "onnxruntime-node";
const VERSION = "1.31.1";
export const RUNTIME_NAME = `${PACKAGE}@${VERSION}`;

function folderIn(modelsFolder: string): string {
  return join(modelsFolder, `${PACKAGE}-${VERSION}-${process.platform}-${process.arch}`);
}

/** The runtime's entry file: a copy installed beside Cairn, else the one in the models folder. */
export function findRuntime(modelsFolder: string): string | undefined {
  try {
    return createRequire(packagePath("package.json")).resolve(PACKAGE);
  } catch {
    const entry = join(folderIn(modelsFolder), "node_modules", PACKAGE, "dist", "index.js");
    return existsSync(entry) ? entry : undefined;
  }
}

/** The package carries binaries for every platform, five times what one machine needs. */
async function dropOtherPlatforms(folder: string, [keep, ...deeper]: string[]): Promise<void> {
  if (keep === undefined) return;
  for (const name of await readdir(folder)) {
    if (name.startsWith(keep)) await dropOtherPlatforms(join(folder, name), deeper);
    else await rm(join(folder, name), { recursive: true });
  }
}

/**
 * The runtime is larger than all of Cairn, so it is fetched on first use. npm does the fetching, because it
 * knows this machine's registry and proxy and checks integrity. The package's install script only adds GPU support.
 */
export async function installRuntime(modelsFolder: string, signal: AbortSignal): Promise<string> {
  await mkdir(modelsFolder, { recursive: true });
  const staging = await mkdtemp(join(modelsFolder, ".installing-"));
  try {
    await writeFile(join(staging, "package.json"), JSON.stringify({ dependencies: { [PACKAGE]: VERSION } }));
    const flags = [
      "--prefix=.",
      "--global=false",
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
      "--prefer-offline",
    ];
    await promisify(execFile)("npm", ["install", ...flags], {
      cwd: staging,
      signal,
      shell: process.platform === "win32",
    });
    await dropOtherPlatforms(join(staging, "node_modules", PACKAGE, "bin"), [
      "napi",
      process.platform,
      process.arch,
    ]);
    await rename(staging, folderIn(modelsFolder));
  } catch (cause) {
    // Another process may have finished first.
    if (!findRuntime(modelsFolder)) {
      const advice = `Check that npm can reach its registry, or install ${RUNTIME_NAME} beside Cairn.`;
      throw new ModelError(`The ONNX runtime could not be installed. ${advice}`, { cause });
    }
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
  const entry = findRuntime(modelsFolder);
  if (!entry)
    throw new ModelError(`The ONNX runtime is incomplete. Delete ${folderIn(modelsFolder)} and restart.`);
  return entry;
}
