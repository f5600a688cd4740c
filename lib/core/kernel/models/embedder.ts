import { createHash } from "node:crypto";
import { type Cairn, resource } from "../context/cairn";
import type { EmbeddingSettings } from "../settings/models";
import { type Health, newHealth, watched } from "./health";
import { LocalModel } from "./local/local-model";
import { ModelError, unlessAborted, withDeadline } from "./model-error";
import { type Scale, scaleOf, UNRELATED } from "./scale";
import { serviceEmbedder } from "./service-embedder";
import { sparingWarmUp } from "./warm-up";

/** Every vector has length 1 (or 0), so that an inner product is a cosine. */
export interface Embedder {
  /** Vectors can be compared only if they have the same id and the same size. */
  id: string;
  health: Health;
  /** How to read this model's cosines. With a signal it waits for the model, and without one only for the timeout. */
  scale(signal?: AbortSignal): Promise<Scale>;
  /** For a caller who waits: one try, within the timeout. */
  embedQuery(query: string): Promise<Float32Array>;
  /** For jobs: waits for the model and backs off. Null stands for a text that the model refuses. */
  embedTexts(texts: string[], signal: AbortSignal): Promise<(Float32Array | null)[]>;
}

type Embed = (texts: string[], signal: AbortSignal, patient: boolean) => Promise<(Float32Array | null)[]>;

/** The most that pgvector stores. */
const MAX_DIMENSIONS = 16_000;
const QUERY_END_CHARS = 700;
const SERVICE_RETRIES = 4;

function isVector(vector: Float32Array | null): vector is Float32Array {
  return vector !== null;
}

function normalize(vector: Float32Array): Float32Array {
  const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));
  if (!Number.isFinite(length) || vector.length > MAX_DIMENSIONS) {
    throw new ModelError("The embedding model returned a vector that cannot be stored.");
  }
  return length === 0 ? vector : vector.map((value) => value / length);
}

/** A whole task prompt is longer than a model reads, and usually says what it wants at one end. */
export function endsOf(query: string, chars: number): string {
  if (query.length <= 2 * chars) return query;
  return `${query.slice(0, chars)}\n${query.slice(-chars)}`.toWellFormed();
}

function connect(cairn: Cairn, { source, batchSize }: EmbeddingSettings, health: Health): Embed {
  if (source.kind === "local") {
    const model = new LocalModel(cairn, source.model, health);
    return (texts, signal, patient) => model.embed(texts, { signal, patient });
  }
  const embed = serviceEmbedder(source, batchSize);
  return (texts, signal, patient) =>
    watched(
      health,
      embed(texts, { signal, retries: patient ? SERVICE_RETRIES : 0 }),
      patient ? signal : undefined,
    );
}

function createEmbedder(cairn: Cairn, settings: EmbeddingSettings): Embedder {
  const { source, queryPrefix, textPrefix } = settings;
  const health = newHealth();
  const embed = connect(cairn, settings, health);
  const inTime = source.kind === "service" ? sparingWarmUp(cairn) : withDeadline;
  // A local model's vectors were once made of a passage's start alone, under the name "local".
  const identity = [source.kind === "service" ? source.url : "local, whole", source.model, textPrefix];
  const closing = new AbortController();
  cairn.onClose(() => closing.abort());
  let measuring: Promise<Scale> | undefined;
  let measured: Scale | undefined;

  async function measure(): Promise<Scale> {
    const { questions, notes } = UNRELATED;
    const texts = [...questions.map((text) => queryPrefix + text), ...notes.map((text) => textPrefix + text)];
    const vectors = (await embed(texts, closing.signal, true)).map((vector) => vector && normalize(vector));
    const [asked, noted] = [vectors.slice(0, questions.length), vectors.slice(questions.length)];
    measured = scaleOf(asked.filter(isVector), noted.filter(isVector), settings.minSimilarity);
    return measured;
  }

  return {
    id: createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 12),
    health,
    async scale(signal) {
      if (measured) return measured;
      measuring ??= measure().finally(() => {
        measuring = undefined;
      });
      const result = measuring;
      return signal ? unlessAborted(result, signal) : withDeadline(settings.timeoutMs, () => result);
    },
    async embedQuery(query) {
      const text = queryPrefix + endsOf(query, QUERY_END_CHARS);
      const [vector] = await inTime(settings.timeoutMs, (signal) => embed([text], signal, false));
      if (!vector) throw new ModelError("The embedding service refused the query.");
      // A service can swap its model and keep the name.
      if (measured?.dimensions !== vector.length) measured = undefined;
      return normalize(vector);
    },
    async embedTexts(texts, signal) {
      const vectors = await embed(
        texts.map((text) => textPrefix + text),
        signal,
        true,
      );
      return vectors.map((vector) => vector && normalize(vector));
    },
  };
}

/** Undefined while `CAIRN_EMBEDDINGS` is off. */
export function embedderOf(cairn: Cairn): Embedder | undefined {
  const settings = cairn.settings.models.embeddings;
  return settings && resource(cairn, "models.embedder", () => createEmbedder(cairn, settings));
}
