import { z } from "zod";

export interface Weight {
  data: Float32Array;
  shape: number[];
}

export interface Weights {
  has(name: string): boolean;
  get(name: string): Weight;
}

const Entry = z.object({
  dtype: z.string(),
  shape: z.array(z.number()),
  data_offsets: z.tuple([z.number(), z.number()]),
});

const HEADER_LENGTH_BYTES = 8;

/** A BF16 number is the upper half of an F32 one. */
function widen(bytes: ArrayBuffer): Float32Array {
  const halves = new Uint16Array(bytes);
  const whole = new Uint32Array(halves.length);
  for (let at = 0; at < halves.length; at++) whole[at] = (halves[at] ?? 0) << 16;
  return new Float32Array(whole.buffer);
}

/** Reads a safetensors file. A model with a task head keeps its encoder's weights under `bert.`. */
export function readSafetensors(file: Buffer): Weights {
  const dataStart = HEADER_LENGTH_BYTES + Number(file.readBigUInt64LE(0));
  const header: Record<string, unknown> = JSON.parse(file.toString("utf8", HEADER_LENGTH_BYTES, dataStart));
  const find = (name: string): unknown => header[name] ?? header[`bert.${name}`];

  function get(name: string): Weight {
    const entry = Entry.safeParse(find(name));
    if (!entry.success) throw new Error(`model.safetensors has no weight named ${name}.`);
    const { dtype, shape, data_offsets } = entry.data;
    if (dtype !== "F32" && dtype !== "BF16") {
      throw new Error(
        `model.safetensors holds ${dtype} weights. Use a model with F32 or BF16 weights, or an ONNX file.`,
      );
    }
    const [start, end] = data_offsets;
    // Copied, because a typed array must start on a multiple of its element size.
    const bytes = new Uint8Array(file.subarray(dataStart + start, dataStart + end));
    return { data: dtype === "F32" ? new Float32Array(bytes.buffer) : widen(bytes.buffer), shape };
  }

  return { has: (name) => find(name) !== undefined, get };
}
