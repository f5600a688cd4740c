import { z } from "zod";
import { type Cairn, resource } from "../context/cairn";
import type { RerankSettings, ServiceSettings } from "../settings/models";
import { endsOf } from "./embedder";
import { type Health, newHealth, watched } from "./health";
import { LocalModel } from "./local/local-model";
import { ModelError, withDeadline } from "./model-error";
import { connectService } from "./service";
import { sparingWarmUp } from "./warm-up";

export interface Reranker {
  health: Health;
  /** Fetches a local model's files ahead of its first use. */
  prepare(): Promise<unknown>;
  /** One score for each text, higher for a better answer. The scale is the model's own. */
  score(query: string, texts: string[], spentMs: number): Promise<number[]>;
}

const Scores = z.array(
  z.object({ index: z.int(), relevance_score: z.number().optional(), score: z.number().optional() }),
);
/** Cohere and Jina answer under `results`, and Voyage under `data`. */
const Ranking = z.union([
  z.object({ results: Scores }).transform(({ results }) => results),
  z.object({ data: Scores }).transform(({ data }) => data),
]);

const QUERY_END_CHARS = 250;

function timeLeft(timeoutMs: number, spentMs: number): number {
  return Math.max(0, Math.round(timeoutMs - spentMs));
}

function serviceReranker(cairn: Cairn, service: ServiceSettings, timeoutMs: number): Reranker {
  const inTime = sparingWarmUp(cairn);
  const post = connectService("rerank", service);
  const health = newHealth();

  async function request(query: string, documents: string[], signal: AbortSignal): Promise<number[]> {
    // Services differ in what they call a limit on results, and with none they score every text.
    const body = { query: endsOf(query, QUERY_END_CHARS), documents };
    const results = await post("/rerank", body, Ranking, { signal, retries: 0 });
    const byIndex = new Map(results.map((result) => [result.index, result.relevance_score ?? result.score]));
    return documents.map((_, index) => {
      const score = byIndex.get(index);
      if (score === undefined) throw new ModelError("The rerank service did not score every text.");
      return score;
    });
  }

  return {
    health,
    prepare: async () => {},
    score: (query, texts, spentMs) =>
      watched(
        health,
        inTime(timeLeft(timeoutMs, spentMs), (signal) => request(query, texts, signal)),
      ),
  };
}

function createReranker(cairn: Cairn, { source, timeoutMs }: RerankSettings): Reranker {
  if (source.kind === "service") return serviceReranker(cairn, source, timeoutMs);
  const health = newHealth();
  const model = new LocalModel(cairn, source.model, health);
  return {
    health,
    prepare: () => model.fetchFiles(),
    score: (query, texts, spentMs) =>
      withDeadline(timeLeft(timeoutMs, spentMs), (signal) =>
        model.score(endsOf(query, QUERY_END_CHARS), texts, { signal, patient: false }),
      ),
  };
}

/** Undefined while `CAIRN_RERANK` is off. */
export function rerankerOf(cairn: Cairn): Reranker | undefined {
  const settings = cairn.settings.models.rerank;
  return settings && resource(cairn, "models.reranker", () => createReranker(cairn, settings));
}
