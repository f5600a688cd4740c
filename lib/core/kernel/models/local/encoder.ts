import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import type * as Onnx from "onnxruntime-common";
import { meanOf } from "../pooling";
import { bertToOnnx } from "./bert/to-onnx";
import { bothEndsOf, startOf, windowsOf } from "./windows";

export interface EncoderFiles {
  /** The entry file of onnxruntime-node. */
  runtime: string;
  folder: string;
  /** Relative to the folder: an ONNX file or a BERT checkpoint. */
  weights: string;
  /** Where a checkpoint's ONNX form is kept, if that place can be written. */
  converted?: string;
}

/** Resolves when the caller may run the model once. */
export type TakeTurn = () => Promise<void>;

export interface Encoder {
  /** Reads all of a text, a window at a time. */
  embedWhole(text: string, takeTurn: TakeTurn): Promise<Float32Array>;
  /** Reads as much of a text's two ends as one window holds. */
  embedEnds(text: string, takeTurn: TakeTurn): Promise<Float32Array>;
  /** A cross-encoder's logit for the pair. */
  score(query: string, text: string, takeTurn: TakeTurn): Promise<number>;
}

const MAX_TOKENS = 512;

function readJson(folder: string, name: string): Record<string, unknown> {
  const path = join(folder, name);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
}

export function convertCheckpoint({ folder, weights }: EncoderFiles): Uint8Array {
  return bertToOnnx(readFileSync(join(folder, weights)), readJson(folder, "config.json"));
}

function openSession(
  onnx: typeof Onnx,
  files: EncoderFiles,
  threads: number,
): Promise<Onnx.InferenceSession> {
  const options: Onnx.InferenceSession.SessionOptions = { intraOpNumThreads: threads, logSeverityLevel: 3 };
  const { folder, weights, converted } = files;
  if (!converted) return onnx.InferenceSession.create(join(folder, weights), options);
  if (existsSync(converted)) return onnx.InferenceSession.create(converted, options);
  return onnx.InferenceSession.create(convertCheckpoint(files), options);
}

/**
 * Runs one text at a time. On a CPU that is as fast as a padded batch, and an 8-bit model's
 * result for a text would otherwise depend on which texts shared its batch.
 */
export async function loadEncoder(files: EncoderFiles, threads: number): Promise<Encoder> {
  const { runtime, folder } = files;
  const onnx: typeof Onnx = createRequire(runtime)(runtime);
  const session = await openSession(onnx, files, threads);
  const config = readJson(folder, "config.json");
  const tokenizer = new Tokenizer(
    readJson(folder, "tokenizer.json"),
    readJson(folder, "tokenizer_config.json"),
  );
  const poolsFirstToken = readJson(folder, "1_Pooling/config.json").pooling_mode_cls_token === true;
  // RoBERTa numbers its positions from just past the padding token's id.
  const firstPosition = String(config.model_type).endsWith("roberta") ? Number(config.pad_token_id) + 1 : 0;
  const limit = Math.min(MAX_TOKENS, Number(config.max_position_embeddings ?? Infinity) - firstPosition);

  async function run(outputName: string, ids: number[], types = ids.map(() => 0)): Promise<Onnx.Tensor> {
    const inputs: Record<string, number[]> = {
      input_ids: ids,
      attention_mask: ids.map(() => 1),
      position_ids: ids.map((_, position) => firstPosition + position),
      token_type_ids: types,
    };
    const feeds = session.inputNames.map((name) => {
      const values = BigInt64Array.from(inputs[name] ?? [], BigInt);
      return [name, new onnx.Tensor("int64", values, [1, ids.length])];
    });
    const outputs = await session.run(Object.fromEntries(feeds));
    const output = outputs[outputName] ?? (outputName === "logits" ? undefined : outputs.token_embeddings);
    if (!output) throw new Error(`The model has no output named ${outputName}, so it is of the wrong kind.`);
    return output;
  }

  async function embedWindow(ids: number[], takeTurn: TakeTurn): Promise<Float32Array> {
    await takeTurn();
    const { data, dims } = await run("last_hidden_state", ids);
    const tokens = data as Float32Array;
    const width = dims.at(-1) ?? tokens.length;
    const length = poolsFirstToken ? 1 : tokens.length / width;
    return meanOf(Array.from({ length }, (_, row) => tokens.subarray(row * width, (row + 1) * width)));
  }

  return {
    async embedWhole(text, takeTurn) {
      const vectors: Float32Array[] = [];
      for (const ids of windowsOf(tokenizer.encode(text).ids, limit)) {
        vectors.push(await embedWindow(ids, takeTurn));
      }
      return meanOf(vectors);
    },
    embedEnds: (text, takeTurn) => embedWindow(bothEndsOf(tokenizer.encode(text).ids, limit), takeTurn),
    async score(query, text, takeTurn) {
      await takeTurn();
      const pair = tokenizer.encode(query, { text_pair: text, return_token_type_ids: true });
      const types = pair.token_type_ids && startOf(pair.token_type_ids, limit);
      const { data, dims } = await run("logits", startOf(pair.ids, limit), types);
      // With two labels the second means "relevant".
      return Number(data[(dims.at(-1) ?? 1) - 1]);
    },
  };
}
