import { z } from "zod";
import type { ServiceSettings } from "../settings/models";
import { ModelError } from "./model-error";
import { meanOf } from "./pooling";
import { type CallOptions, connectService } from "./service";

const Embeddings = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(1) })),
});

/** Statuses with which services refuse an input, or a batch, that is too large. */
const REFUSALS = [400, 413, 422];
const SHORTEST_CUT = 32;
/** Under OpenAI's 300,000 tokens a request, even at two tokens a character. */
const MAX_BATCH_CHARS = 140_000;

/** Null stands for a text that the service refuses at any length. */
export type EmbedTexts = (texts: string[], options: CallOptions) => Promise<(Float32Array | null)[]>;

function statusOf(error: unknown): number {
  return error instanceof ModelError ? (error.status ?? 0) : 0;
}

/** llama.cpp answers 500 to a text that is too long, so a 500 that outlasts its retries counts too. */
function isRefusal(error: unknown, { retries }: CallOptions): boolean {
  const status = statusOf(error);
  return REFUSALS.includes(status) || (status === 500 && retries > 0);
}

function takeBatch(texts: string[], start: number, size: number): string[] {
  let chars = 0;
  return texts.slice(start, start + size).filter((text, index) => {
    chars += text.length;
    return index === 0 || chars <= MAX_BATCH_CHARS;
  });
}

/** Services state their limits nowhere, so a refused batch is halved, and then a refused text, whose halves are pooled. */
export function serviceEmbedder(settings: ServiceSettings, batchSize: number): EmbedTexts {
  const post = connectService("embedding", settings);
  let size = batchSize;
  let refusals = 0;

  async function request(input: string[], options: CallOptions): Promise<Float32Array[]> {
    const { data } = await post("/embeddings", { input }, Embeddings, options);
    const byIndex = new Map(data.map((item, position) => [item.index ?? position, item.embedding]));
    return input.map((_, index) => {
      const embedding = byIndex.get(index);
      if (!embedding)
        throw new ModelError("The embedding service returned fewer vectors than it was sent texts.");
      return Float32Array.from(embedding);
    });
  }

  async function requestSmaller(batch: string[], options: CallOptions): Promise<(Float32Array | null)[]> {
    const [text = ""] = batch;
    if (batch.length > 1) {
      const middle = Math.ceil(batch.length / 2);
      const refusedBefore = refusals;
      const first = await requestOrShrink(batch.slice(0, middle), options);
      const second = await requestOrShrink(batch.slice(middle), options);
      // Both halves passed as they were, so the limit is on the batch.
      if (refusals === refusedBefore) size = Math.min(size, middle);
      return [...first, ...second];
    }
    if (text.length <= SHORTEST_CUT) return [null];
    const halves: Float32Array[] = [];
    for (const half of [text.slice(0, text.length / 2), text.slice(text.length / 2)]) {
      const [vector] = await requestOrShrink([half.toWellFormed()], options);
      if (vector) halves.push(vector);
    }
    return [halves.length > 0 ? meanOf(halves) : null];
  }

  async function requestOrShrink(
    batch: string[],
    options: CallOptions,
    isSecondTry = false,
  ): Promise<(Float32Array | null)[]> {
    try {
      return await request(batch, isSecondTry ? { ...options, retries: 0 } : options);
    } catch (error) {
      if (!isRefusal(error, options)) throw error;
      // If one word is refused too, the fault is in the service or its settings, and not in these texts.
      await request(["hello"], options);
      // An outage may have ended just now, so a 500 is held against the texts only if it comes again.
      if (statusOf(error) === 500 && !isSecondTry) return requestOrShrink(batch, options, true);
      refusals++;
      return requestSmaller(batch, options);
    }
  }

  return async (texts, options) => {
    const vectors: (Float32Array | null)[] = [];
    while (vectors.length < texts.length) {
      vectors.push(...(await requestOrShrink(takeBatch(texts, vectors.length, size), options)));
    }
    return vectors;
  };
}
