import { z } from "zod";
import { OnnxGraph } from "./onnx-graph";
import { readSafetensors, type Weight, type Weights } from "./safetensors";

const BertConfig = z.object({
  model_type: z.literal("bert"),
  hidden_act: z.literal("gelu"),
  position_embedding_type: z.literal("absolute").optional(),
  num_hidden_layers: z.number(),
  num_attention_heads: z.number(),
  layer_norm_eps: z.number().default(1e-12),
});

/** Seven bits, not eight: processors without VNNI overflow when they add full-range products. */
const LARGEST_WEIGHT = 63;

/** Turns an [outputs, inputs] matrix into [inputs, outputs] integers, with one scale per output. */
function quantize({ data, shape: [outputs = 0, inputs = 0] }: Weight): {
  integers: Int8Array;
  scales: Float32Array;
} {
  const integers = new Int8Array(data.length);
  const scales = new Float32Array(outputs);
  for (let output = 0; output < outputs; output++) {
    const row = data.subarray(output * inputs, (output + 1) * inputs);
    const scale = row.reduce((largest, value) => Math.max(largest, Math.abs(value)), 1e-12) / LARGEST_WEIGHT;
    scales[output] = scale;
    for (let input = 0; input < inputs; input++) {
      integers[input * outputs + output] = Math.round((row[input] ?? 0) / scale);
    }
  }
  return { integers, scales };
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
    return this.addAndNormalize("embeddings", lookUp("word", "input_ids"), place);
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

  private weight(name: string): string {
    const { data, shape } = this.weights.get(name);
    return this.constant(data, shape);
  }

  private dense(name: string, input: string): string {
    const matrix = this.weights.get(`${name}.weight`);
    const { integers, scales } = quantize(matrix);
    const noZeroPoint = "";
    return this.node("com.microsoft", "DynamicQuantizeMatMul", [
      input,
      this.constant(integers, [...matrix.shape].reverse()),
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

/** Builds an 8-bit ONNX model from a BERT checkpoint, for repositories that publish no ONNX file. */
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
