import { availableParallelism } from "node:os";
import { z } from "zod";
import { type Env, oneOf, parseEnv, wholeNumber } from "./env";
import { DEFAULT_MODELS, traitsOf } from "./known-models";

export interface ServiceSettings {
  url: string;
  model: string;
  apiKey: string | undefined;
}

/** A local model is named by its Hugging Face repository or its folder. */
export type ModelSource = { kind: "local"; model: string } | ({ kind: "service" } & ServiceSettings);

export interface EmbeddingSettings {
  source: ModelSource;
  queryPrefix: string;
  textPrefix: string;
  /** Replaces the floor that is measured for the model. */
  minSimilarity: number | undefined;
  batchSize: number;
  /** How long a recall waits for its query's vector. Clients give the whole recall two seconds. */
  timeoutMs: number;
  /** Nobody named a model, so nobody is told in each recall that it is missing. */
  isByDefault: boolean;
}

/** What an unset `CAIRN_EMBEDDINGS` means. Only the server downloads a model without being asked. */
export type EmbeddingsDefault = "off" | "local";

export interface RerankSettings {
  source: ModelSource;
  /** Counted from the start of the search, so that a slow embedder and a slow reranker do not add up. */
  timeoutMs: number;
}

export interface LlmSettings extends ServiceSettings {
  timeoutMs: number;
  maxInputChars: number;
  /** Whether a retained run is searched for facts without being asked. */
  extractsRuns: boolean;
}

export interface ModelSettings {
  embeddings: EmbeddingSettings | undefined;
  rerank: RerankSettings | undefined;
  llm: LlmSettings | undefined;
  local: { folder: string | undefined; hubUrl: string; hubToken: string | undefined; threads: number };
}

const EXAMPLE_URL = "a base URL such as http://127.0.0.1:11434/v1, with no password or query in it";

function isBaseUrl(text: string): boolean {
  if (!/^https?:\/\//.test(text) || !URL.canParse(text)) return false;
  const { username, password, search } = new URL(text);
  return !username && !password && !search;
}

function urlOr(...words: string[]): z.ZodString {
  const expected = [...words, ""].join(", ").replace(/, $/, " or ");
  return z
    .string()
    .refine((text) => words.includes(text) || isBaseUrl(text), `expected ${expected}${EXAMPLE_URL}`);
}

function sourceOf(place: string, model: string, apiKey: string | undefined): ModelSource {
  return place === "local" ? { kind: "local", model } : { kind: "service", url: place, model, apiKey };
}

function readEmbeddings(env: Env, byDefault: EmbeddingsDefault): EmbeddingSettings | undefined {
  const given = parseEnv(env, {
    CAIRN_EMBEDDINGS: urlOr("off", "local").default(byDefault),
    CAIRN_EMBEDDINGS_MODEL: z.string().optional(),
    CAIRN_EMBEDDINGS_API_KEY: z.string().optional(),
    CAIRN_EMBEDDINGS_MIN_SIMILARITY: z
      .string()
      .regex(/^0(\.\d+)?$/, "expected a number from 0 to below 1, such as 0.2")
      .transform(Number)
      .optional(),
    CAIRN_EMBEDDINGS_BATCH_SIZE: wholeNumber(1, 2048).default(64),
    CAIRN_EMBEDDINGS_TIMEOUT_MS: wholeNumber(10, 600_000).default(800),
  });
  const place = given.CAIRN_EMBEDDINGS;
  if (place === "off") return undefined;
  const model =
    given.CAIRN_EMBEDDINGS_MODEL ?? DEFAULT_MODELS.embeddings[place === "local" ? "local" : "service"];
  const traits = traitsOf(model);
  return {
    source: sourceOf(place, model, given.CAIRN_EMBEDDINGS_API_KEY),
    // Read directly, because an empty prefix is a choice.
    queryPrefix: env.CAIRN_EMBEDDINGS_QUERY_PREFIX ?? traits.queryPrefix,
    textPrefix: env.CAIRN_EMBEDDINGS_TEXT_PREFIX ?? traits.textPrefix,
    minSimilarity: given.CAIRN_EMBEDDINGS_MIN_SIMILARITY,
    batchSize: given.CAIRN_EMBEDDINGS_BATCH_SIZE,
    timeoutMs: given.CAIRN_EMBEDDINGS_TIMEOUT_MS,
    isByDefault: !env.CAIRN_EMBEDDINGS && !given.CAIRN_EMBEDDINGS_MODEL,
  };
}

function readRerank(env: Env): RerankSettings | undefined {
  const given = parseEnv(env, {
    CAIRN_RERANK: urlOr("off", "local").default(env.CAIRN_EMBEDDINGS === "local" ? "local" : "off"),
    CAIRN_RERANK_MODEL: z.string().optional(),
    CAIRN_RERANK_API_KEY: z.string().optional(),
    CAIRN_RERANK_TIMEOUT_MS: wholeNumber(10, 600_000).default(1400),
  });
  const place = given.CAIRN_RERANK;
  if (place === "off") return undefined;
  const model = given.CAIRN_RERANK_MODEL ?? DEFAULT_MODELS.rerank[place === "local" ? "local" : "service"];
  return {
    source: sourceOf(place, model, given.CAIRN_RERANK_API_KEY),
    timeoutMs: given.CAIRN_RERANK_TIMEOUT_MS,
  };
}

function readLlm(env: Env): LlmSettings | undefined {
  const given = parseEnv(env, {
    CAIRN_LLM: urlOr("off").default("off"),
    CAIRN_LLM_MODEL: z.string().optional(),
    CAIRN_LLM_API_KEY: z.string().optional(),
    CAIRN_LLM_TIMEOUT_MS: wholeNumber(10, 3_600_000).default(120_000),
    CAIRN_LLM_MAX_INPUT_CHARS: wholeNumber(1000, 4_000_000).default(12_000),
    CAIRN_LLM_EXTRACT_RUNS: oneOf("on", "off").default("off"),
  });
  if (given.CAIRN_LLM === "off") return undefined;
  if (!given.CAIRN_LLM_MODEL) throw new Error("CAIRN_LLM_MODEL: name the model to use at CAIRN_LLM.");
  return {
    url: given.CAIRN_LLM,
    model: given.CAIRN_LLM_MODEL,
    apiKey: given.CAIRN_LLM_API_KEY,
    timeoutMs: given.CAIRN_LLM_TIMEOUT_MS,
    maxInputChars: given.CAIRN_LLM_MAX_INPUT_CHARS,
    extractsRuns: given.CAIRN_LLM_EXTRACT_RUNS === "on",
  };
}

/** Throws one line that names the variable at fault. See docs/settings.md. */
export function readModelSettings(env: Env, embeddings: EmbeddingsDefault = "off"): ModelSettings {
  const given = parseEnv(env, {
    CAIRN_MODELS_DIR: z.string().optional(),
    // Half of the cores, so that a backlog of embedding leaves room for requests.
    CAIRN_MODEL_THREADS: wholeNumber(1, 256).default(Math.min(4, Math.ceil(availableParallelism() / 2))),
    HF_ENDPOINT: z.string().default("https://huggingface.co"),
    HF_TOKEN: z.string().optional(),
  });
  return {
    embeddings: readEmbeddings(env, embeddings),
    rerank: readRerank(env),
    llm: readLlm(env),
    local: {
      folder: given.CAIRN_MODELS_DIR,
      hubUrl: given.HF_ENDPOINT.replace(/\/+$/, ""),
      hubToken: given.HF_TOKEN,
      threads: given.CAIRN_MODEL_THREADS,
    },
  };
}
