import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const manifest = JSON.parse(await readFile(new URL("../package.json", import.meta.url), "utf8"));

/** @type {import("esbuild").BuildOptions} */
const nodeBundle = {
  absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
  outdir: "dist",
  bundle: true,
  // By name, so that a mistyped import of our own fails the build instead of passing for a package.
  external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
  platform: "node",
  target: "node20",
  format: "esm",
};

/** Code that runs in a thread or a process of its own. Node cannot start one from TypeScript, so tests need these built too. */
export async function buildWorkers() {
  const entryPoints = {
    "database-worker": "lib/db/embedded/worker.ts",
    "model-worker": "lib/core/kernel/models/local/worker.ts",
  };
  const { outputFiles } = await build({ ...nodeBundle, entryPoints, write: false });
  for (const { path, text } of outputFiles) {
    if (text === (await readFile(path, "utf8").catch(() => null))) continue;
    // A running server may start a thread from this file at any moment.
    await mkdir(dirname(path), { recursive: true });
    await writeFile(`${path}.${process.pid}`, text);
    await rename(`${path}.${process.pid}`, path);
  }
}

/** The command, the server and the libraries. They share chunks, and the command loads only those it needs. */
export async function buildNodeCode() {
  await buildWorkers();
  // Coding agents start this before every prompt, and Node starts CommonJS faster.
  await build({
    ...nodeBundle,
    entryPoints: { hook: "lib/hooks/main.ts" },
    format: "cjs",
    outExtension: { ".js": ".cjs" },
  });
  await build({
    ...nodeBundle,
    entryPoints: {
      cli: "lib/cli/main.ts",
      index: "lib/embedded/index.ts",
      sdk: "lib/sdk/index.ts",
      ai: "lib/sdk/ai/index.ts",
    },
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
  });
}
