import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Tokenizer } from "@huggingface/tokenizers";
import type * as Onnx from "onnxruntime-common";
import { bertToOnnx } from "./bert/to-onnx";

export interface EncoderFiles {
  /** The entry file of onnxruntime-node. */
  runtime: string;
  folder: string;
  /** Relative to the folder: an ONNX file or a BERT checkpoint. */
  weights: string;
}

export interface Encoder {
  embed(text: string): Promise<Float32Array>;
  /** A cross-encoder's logit for the pair. */
  score(query: string, text: string): Promise<number>;
}

const MAX_TOKENS = 512;

function readJson(folder: string, name: string): Record<string, unknown> {
  const path = join(folder, name);
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
}

/** Keeps the last token, which closes the input. */
function truncate(tokens: number[], limit: number): number[] {
  return tokens.length <= limit ? tokens : [...tokens.slice(0, limit - 1), ...tokens.slice(-1)];
}

function meanOfRows(values: Float32Array, width: number): Float32Array {
  const rows = values.length / width;
  const mean = new Float32Array(width);
  for (let start = 0; start < values.length; start += width) {
    for (let column = 0; column < width; column++) {
      mean[column] = (mean[column] ?? 0) + (values[start + column] ?? 0) / rows;
    }
  }
  return mean;
}

/**
 * Runs one text at a time. On a CPU that is as fast as a padded batch, and an 8-bit model's
 * result for a text would otherwise depend on which texts shared its batch.
 */
export async function loadEncoder(
  { runtime, folder, weights }: EncoderFiles,
  threads: number,
): Promise<Encoder> {
  const onnx: typeof Onnx = createRequire(runtime)(runtime);
  const config = readJson(folder, "config.json");
  const tokenizer = new Tokenizer(
    readJson(folder, "tokenizer.json"),
    readJson(folder, "tokenizer_config.json"),
  );
  const poolsFirstToken = readJson(folder, "1_Pooling/config.json").pooling_mode_cls_token === true;
  // RoBERTa numbers its positions from just past the padding token's id.
  const firstPosition = String(config.model_type).endsWith("roberta") ? Number(config.pad_token_id) + 1 : 0;
  const limit = Math.min(MAX_TOKENS, Number(config.max_position_embeddings ?? Infinity) - firstPosition);

  const path = join(folder, weights);
  const options: Onnx.InferenceSession.SessionOptions = { intraOpNumThreads: threads, logSeverityLevel: 3 };
  const session = weights.endsWith(".onnx")
    ? await onnx.InferenceSession.create(path, options)
    : await onnx.InferenceSession.create(bertToOnnx(readFileSync(path), config), options);

  async function run(text: string, pair: string | null, outputName: string): Promise<Onnx.Tensor> {
    const encoded = tokenizer.encode(text, { text_pair: pair, return_token_type_ids: true });
    const ids = truncate(encoded.ids, limit);
    const inputs: Record<string, number[]> = {
      input_ids: ids,
      attention_mask: ids.map(() => 1),
      position_ids: ids.map((_, position) => firstPosition + position),
      token_type_ids: truncate(encoded.token_type_ids ?? ids.map(() => 0), limit),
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

  return {
    async embed(text) {
      const { data, dims } = await run(text, null, "last_hidden_state");
      const tokens = data as Float32Array;
      const width = dims.at(-1) ?? tokens.length;
      return poolsFirstToken ? tokens.slice(0, width) : meanOfRows(tokens, width);
    },
    async score(query, text) {
      const { data, dims } = await run(query, text, "logits");
      // With two labels the second means "relevant".
      return Number(data[(dims.at(-1) ?? 1) - 1]);
    },
  };
}
