import { createHash } from "node:crypto";
import { mkdir, open, readdir, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

/** Raise it when `bertToOnnx` writes something else. */
const FORMAT = 1;

/** Where a checkpoint's ONNX form is kept. A checkpoint that is replaced gets another name in the same folder. */
export async function convertedPath(checkpoint: string, modelsFolder: string): Promise<string> {
  const { size, mtimeMs } = await stat(checkpoint);
  const folder = createHash("sha256").update(checkpoint).digest("hex").slice(0, 12);
  return join(modelsFolder, ".converted", folder, `${FORMAT}-${size}-${Math.floor(mtimeMs)}.onnx`);
}

/** The file appears whole or not at all, and takes the place of earlier conversions. */
export async function keepConverted(path: string, convert: () => Uint8Array): Promise<void> {
  const folder = dirname(path);
  const staging = `${path}.${process.pid}`;
  await mkdir(folder, { recursive: true });
  const file = await open(staging, "w");
  try {
    await file.writeFile(convert());
    await file.sync();
    await file.close();
    await rename(staging, path);
  } finally {
    await file.close();
    await rm(staging, { force: true });
  }
  for (const name of await readdir(folder)) {
    if (!name.startsWith(basename(path))) await rm(join(folder, name), { force: true });
  }
}
