import { sql } from "drizzle-orm";
import type { Output } from "@/lib/contract/declare";
import * as contract from "@/lib/contract/models";
import type { ModelStatus } from "@/lib/contract/schemas/model";
import type { Context } from "@/lib/core/kernel/context/context";
import { chatModelOf } from "@/lib/core/kernel/models/chat";
import { embedderOf } from "@/lib/core/kernel/models/embedder";
import type { Health } from "@/lib/core/kernel/models/health";
import { rerankerOf } from "@/lib/core/kernel/models/reranker";
import { implement } from "@/lib/core/kernel/request/implement";
import { hasCurrentVector, lastSeen } from "@/lib/core/recall/vectors/current";
import { activeEmbedder, vectorTableOf } from "@/lib/core/recall/vectors/vector-table";

function statusOf(
  source: { model: string; url?: string } | undefined,
  health: Health | undefined,
): ModelStatus {
  if (!source || !health) return { state: "off", model: null, location: null, problem: null, download: null };
  return { ...health, model: source.model, location: source.url ?? "local" };
}

async function countVectors(ctx: Context): Promise<Output<typeof contract.getModels>["vectors"]> {
  const embedder = activeEmbedder(ctx.cairn);
  if (!embedder) return null;
  const { dimensions } = lastSeen(ctx.cairn);
  const { rows } = await ctx.db.execute<{ memories: number; embedded: number; pending: number }>(sql`
    select
      (select count(*)::int from memories) as memories,
      (select count(*)::int from memories where ${hasCurrentVector(embedder.id, dimensions)}) as embedded,
      (select count(*)::int from pending_embeddings) as pending`);
  return rows[0] ? { ...rows[0], dimensions: dimensions ?? null } : null;
}

export const getModels = implement(contract.getModels, async (ctx) => {
  const { cairn } = ctx;
  const { embeddings, rerank, llm } = cairn.settings.models;
  const { problem } = vectorTableOf(cairn);
  const health: Health | undefined = problem
    ? { state: "failed", problem, download: null }
    : embedderOf(cairn)?.health;
  return {
    embeddings: statusOf(embeddings?.source, health),
    rerank: statusOf(rerank?.source, rerankerOf(cairn)?.health),
    llm: statusOf(llm, chatModelOf(cairn)?.health),
    vectors: await countVectors(ctx),
  };
});
