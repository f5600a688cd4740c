import { z } from "zod";
import { ELEMENT_TYPES, OnnxGraph } from "./onnx-graph";
import { readSafetensors, type Weight, type Weights } from "./safetensors";

const BertConfig = z.object({
  model_type: z.enum(["bert", "roberta"]),
  hidden_act: z.literal("gelu"),
  position_embedding_type: z.literal("absolute").optional(),
  num_hidden_layers: z.number(),
  num_attention_heads: z.number(),
  layer_norm_eps: z.number().default(1e-12),
});

/** Seven bits for a matrix: processors without VNNI overflow when they add full-range products. */
const LARGEST = { inMatrix: 63, inTable: 127 };

/** Turns a matrix into integers of at most `largest`, with one scale per row. */
function quantize(
  { data, shape: [rows = 0, width = 0] }: Weight,
  largest: number,
): { integers: Int8Array; scales: Float32Array } {
  const integers = new Int8Array(data.length);
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const [start, end] = [row * width, (row + 1) * width];
    let peak = 1e-12;
    for (let at = start; at < end; at++) peak = Math.max(peak, Math.abs(data[at] ?? 0));
    const scale = peak / largest;
    scales[row] = scale;
    for (let at = start; at < end; at++) integers[at] = Math.floor((data[at] ?? 0) / scale + 0.5);
  }
  return { integers, scales };
}

function transpose(matrix: Int8Array, rows: number): Int8Array {
  const width = matrix.length / rows;
  const turned = new Int8Array(matrix.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < width; column++)
      turned[column * rows + row] = matrix[row * width + column] ?? 0;
  }
  return turned;
}

class BertGraph extends OnnxGraph {
  private readonly weights: Weights;
  private readonly config: z.infer<typeof BertConfig>;

  constructor(weights: Weights, config: z.infer<typeof BertConfig>) {
    super();
    this.weights = weights;
    this.config = config;
  }

  embeddings(): string {
    const lookUp = (table: string, input: string): string =>
      this.node("", "Gather", [
        this.weight(`embeddings.${table}_embeddings.weight`),
        this.integerInput(input),
      ]);
    const place = this.node("", "Add", [
      lookUp("position", "position_ids"),
      lookUp("token_type", "token_type_ids"),
    ]);
    return this.addAndNormalize("embeddings", this.words(), place);
  }

  layer(index: number, input: string): string {
    const name = `encoder.layer.${index}`;
    const projections = ["query", "key", "value"].map((part) =>
      this.dense(`${name}.attention.self.${part}`, input),
    );
    const heads = this.node("com.microsoft", "MultiHeadAttention", projections, {
      num_heads: { integer: this.config.num_attention_heads },
    });
    const mixed = this.dense(`${name}.attention.output.dense`, heads);
    const attended = this.addAndNormalize(`${name}.attention.output`, mixed, input);
    const widened = this.node("com.microsoft", "Gelu", [this.dense(`${name}.intermediate.dense`, attended)]);
    return this.addAndNormalize(`${name}.output`, this.dense(`${name}.output.dense`, widened), attended);
  }

  /** Scores every token. The caller reads the first, which stands for the whole input. */
  classifier(hidden: string): string {
    return this.dense("classifier", this.node("", "Tanh", [this.dense("pooler.dense", hidden)]));
  }

  /** The table of words is most of a small model, so it is held in 8 bits too. */
  private words(): string {
    const table = this.weights.get("embeddings.word_embeddings.weight");
    const { integers, scales } = quantize(table, LARGEST.inTable);
    const ids = this.integerInput("input_ids");
    const rows = this.node("", "Gather", [this.constant(integers, table.shape), ids]);
    return this.node("", "Mul", [
      this.node("", "Cast", [rows], { to: { integer: ELEMENT_TYPES.float } }),
      this.node("", "Gather", [this.constant(scales, [scales.length, 1]), ids]),
    ]);
  }

  private weight(name: string): string {
    const { data, shape } = this.weights.get(name);
    return this.constant(data, shape);
  }

  private dense(name: string, input: string): string {
    const matrix = this.weights.get(`${name}.weight`);
    const { integers, scales } = quantize(matrix, LARGEST.inMatrix);
    const noZeroPoint = "";
    return this.node("com.microsoft", "DynamicQuantizeMatMul", [
      input,
      this.constant(transpose(integers, scales.length), [...matrix.shape].reverse()),
      this.constant(scales, [scales.length]),
      noZeroPoint,
      this.weight(`${name}.bias`),
    ]);
  }

  private addAndNormalize(name: string, input: string, residual: string): string {
    const parameters = [this.weight(`${name}.LayerNorm.weight`), this.weight(`${name}.LayerNorm.bias`)];
    return this.node("com.microsoft", "SkipLayerNormalization", [input, residual, ...parameters], {
      epsilon: { float: this.config.layer_norm_eps },
    });
  }
}

/** Builds an 8-bit ONNX model from a BERT or RoBERTa checkpoint, for repositories that publish no ONNX file. */
export function bertToOnnx(safetensors: Buffer, configJson: unknown): Uint8Array {
  const config = BertConfig.safeParse(configJson);
  if (!config.success) {
    throw new Error("The model has no ONNX file and is not a plain BERT. Name one that has onnx/model.onnx.");
  }
  const weights = readSafetensors(safetensors);
  const graph = new BertGraph(weights, config.data);
  let hidden = graph.embeddings();
  for (let index = 0; index < config.data.num_hidden_layers; index++) hidden = graph.layer(index, hidden);
  if (weights.has("classifier.weight")) graph.floatOutput("logits", graph.classifier(hidden));
  else graph.floatOutput("last_hidden_state", hidden);
  return graph.serialize();
}
