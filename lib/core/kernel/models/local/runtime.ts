import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { packagePath } from "@/lib/package";
import { ModelError } from "../model-error";

/**
 * An optional dependency, held at its last version whose installation downloads nothing. That version also has
 * a build for Intel Macs, and a third of the size of later ones.
 */
const PACKAGE = "onnxruntime-node";
const OTHER_WAYS = "Set CAIRN_EMBEDDINGS to a service's URL, or to off.";

function resolveRuntime(): string {
  try {
    return createRequire(packagePath("package.json")).resolve(PACKAGE);
  } catch (cause) {
    const advice = `If this is Linux, macOS or Windows, install Cairn again with its optional dependencies. Otherwise: ${OTHER_WAYS}`;
    throw new ModelError(`The ONNX runtime (${PACKAGE}) is not installed. ${advice}`, { cause });
  }
}

/** The runtime's entry file. Asked before any download, so that a machine which cannot run a model fetches none. */
export function findRuntime({ platform, arch }: Pick<NodeJS.Process, "platform" | "arch"> = process): string {
  const entry = resolveRuntime();
  if (!existsSync(join(dirname(entry), "..", "bin", "napi-v3", platform, arch))) {
    throw new ModelError(`The ONNX runtime has no build for ${platform} on ${arch}. ${OTHER_WAYS}`);
  }
  return entry;
}
