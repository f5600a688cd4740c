import { setTimeout as sleep } from "node:timers/promises";
import type { BenchServer } from "../support/server";

/** Resolves once the models are fetched and the embedder is loaded. */
export async function modelsReady(api: BenchServer["api"]): Promise<void> {
  for (;;) {
    const { embeddings, rerank } = await api.getModels();
    const problem = embeddings.problem ?? rerank.problem;
    if (problem) throw new Error(problem);
    if (["off", "ready"].includes(embeddings.state) && !["downloading", "loading"].includes(rerank.state))
      return;
    await sleep(25);
  }
}

export async function jobsDone(api: BenchServer["api"], bank: string): Promise<void> {
  while ((await api.getBank({ bank })).pending_jobs > 0) await sleep(50);
}
