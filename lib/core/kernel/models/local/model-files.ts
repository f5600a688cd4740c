import { createWriteStream, existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rename, rm, stat } from "node:fs/promises";
import { dirname, join, posix, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import type { Download } from "../health";
import { ModelError } from "../model-error";

export interface Hub {
  url: string;
  token: string | undefined;
  signal: AbortSignal;
  onProgress(download: Download): void;
}

export interface ModelFiles {
  folder: string;
  weights: string;
}

const REPOSITORY = /^\w[\w.-]*\/\w[\w.-]*$/;
const REQUIRED = ["config.json", "tokenizer.json"];
const OPTIONAL = ["tokenizer_config.json", "1_Pooling/config.json"];
const CHECKPOINT = "model.safetensors";
/** Fastest first. A BERT checkpoint comes before a full-size ONNX file, because it is loaded in 8 bits. */
const WEIGHTS = [
  "onnx/model_quantized.onnx",
  "model_quantized.onnx",
  CHECKPOINT,
  "onnx/model.onnx",
  "model.onnx",
];
const STALL_MS = 60_000;
const STAGING = ".downloading-";
const ABANDONED_AFTER_MS = 24 * 3_600_000;

async function usableWeights(folder: string): Promise<string[]> {
  const isBert = /"model_type"\s*:\s*"(?:bert|roberta)"/.test(
    await readFile(join(folder, "config.json"), "utf8"),
  );
  return WEIGHTS.filter((name) => isBert || name !== CHECKPOINT);
}

async function inspect(folder: string): Promise<ModelFiles> {
  const missing = REQUIRED.find((name) => !existsSync(join(folder, name)));
  if (missing) throw new ModelError(`The model's folder has no ${missing}.`);
  const weights = (await usableWeights(folder)).find((name) => existsSync(join(folder, name)));
  if (!weights) throw new ModelError(`The model has neither onnx/model.onnx nor a BERT ${CHECKPOINT}.`);
  return { folder, weights };
}

/** False if the repository has no such file. */
async function download(hub: Hub, repository: string, file: string, folder: string): Promise<boolean> {
  hub.onProgress({ file, received_bytes: 0, total_bytes: null });
  const stalled = new AbortController();
  const watchdog = setTimeout(() => stalled.abort(), STALL_MS);
  try {
    const response = await fetch(`${hub.url}/${repository}/resolve/main/${file}`, {
      headers: hub.token ? { authorization: `Bearer ${hub.token}` } : {},
      signal: AbortSignal.any([hub.signal, stalled.signal]),
    });
    if (!response.ok || !response.body) {
      await response.body?.cancel();
      if (response.status === 404 && !REQUIRED.includes(file)) return false;
      const advice = "Check the model's name, and set HF_TOKEN if it is private.";
      throw new ModelError(`The model hub answered ${response.status} for ${repository}/${file}. ${advice}`);
    }
    const progress = {
      file,
      received_bytes: 0,
      total_bytes: Number(response.headers.get("content-length")) || null,
    };
    async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
      for await (const chunk of chunks) {
        watchdog.refresh();
        progress.received_bytes += chunk.byteLength;
        hub.onProgress({ ...progress });
        yield chunk;
      }
    }
    await mkdir(dirname(join(folder, file)), { recursive: true });
    await pipeline(
      counted(response.body as AsyncIterable<Uint8Array>),
      createWriteStream(join(folder, file)),
    );
    return true;
  } catch (cause) {
    if (cause instanceof ModelError) throw cause;
    const advice = "Check the network and the free disk space, or name a folder that holds the model.";
    throw new ModelError(`${repository} could not be downloaded. ${advice}`, { cause });
  } finally {
    clearTimeout(watchdog);
  }
}

/** How ONNX writes the name of a file that holds a tensor: the key `location`, and then the name's length and the name. */
const LOCATION = Buffer.from("\n\x08location\x12");
const LARGEST_BARE_GRAPH = 256 * 2 ** 20;

async function externalFilesOf(graph: string): Promise<string[]> {
  if ((await stat(graph)).size > LARGEST_BARE_GRAPH) return [];
  const bytes = await readFile(graph);
  const names = new Set<string>();
  for (let at = bytes.indexOf(LOCATION); at !== -1; at = bytes.indexOf(LOCATION, at + 1)) {
    const start = at + LOCATION.length + 1;
    names.add(bytes.toString("utf8", start, start + (bytes[start - 1] ?? 0)));
  }
  // Only files beside the graph, so that a name cannot lead out of the model's folder.
  return [...names].filter((name) => /^\w[\w.-]*$/.test(name));
}

/** A large ONNX model keeps its weights in other files: `model.onnx_data` by custom, and any that its graph names. */
async function downloadExternalWeights(
  hub: Hub,
  repository: string,
  graph: string,
  folder: string,
): Promise<void> {
  const named = (await externalFilesOf(join(folder, graph))).map((name) =>
    posix.join(posix.dirname(graph), name),
  );
  for (const file of new Set([...named, `${graph}_data`])) {
    if (!(await download(hub, repository, file, folder)) && named.includes(file))
      throw new ModelError(`${repository} lacks ${file}, which holds some of its weights.`);
  }
}

/** A process that was killed while it downloaded leaves its part behind. */
async function dropAbandoned(parent: string): Promise<void> {
  for (const name of (await readdir(parent)).filter((name) => name.startsWith(STAGING))) {
    const { mtimeMs } = await stat(join(parent, name));
    if (Date.now() - mtimeMs > ABANDONED_AFTER_MS) await rm(join(parent, name), { recursive: true });
  }
}

/** The folder appears whole or not at all, so an interrupted download is never taken for a model. */
async function downloadModel(hub: Hub, repository: string, folder: string): Promise<void> {
  const parent = dirname(folder);
  const staging = await mkdir(parent, { recursive: true })
    .then(() => mkdtemp(join(parent, STAGING)))
    .catch((cause: NodeJS.ErrnoException) => {
      const advice = "Set CAIRN_MODELS_DIR to a folder that Cairn may write.";
      throw new ModelError(`The models folder cannot be written (${cause.code}). ${advice}`, { cause });
    });
  try {
    await dropAbandoned(parent).catch(() => {});
    for (const file of [...REQUIRED, ...OPTIONAL]) await download(hub, repository, file, staging);
    for (const file of await usableWeights(staging)) {
      if (!(await download(hub, repository, file, staging))) continue;
      if (file !== CHECKPOINT) await downloadExternalWeights(hub, repository, file, staging);
      break;
    }
    await inspect(staging);
    await rename(staging, folder).catch((error) => {
      // Another process may have finished first.
      if (!existsSync(folder)) throw error;
    });
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

/** `model` is a folder, or a Hugging Face repository that is downloaded once into `modelsFolder`. */
export async function fetchModelFiles(model: string, modelsFolder: string, hub: Hub): Promise<ModelFiles> {
  if (existsSync(model)) return inspect(resolve(model));
  if (!REPOSITORY.test(model)) {
    throw new ModelError(
      "The model's name is neither a folder that exists nor a repository such as owner/name.",
    );
  }
  const folder = join(modelsFolder, model);
  if (!existsSync(folder)) await downloadModel(hub, model, folder);
  return inspect(folder);
}
