import { eq } from "drizzle-orm";
import * as contract from "@/lib/contract/models";
import { implement } from "@/lib/core/kernel/request/implement";
import { activeEmbedder } from "@/lib/core/recall/vectors/vector-table";
import { pendingEmbeddings } from "@/lib/db/schema/semantic";

export const getBankModels = implement(contract.getBankModels, async (ctx) => {
  const { rerank, llm } = ctx.cairn.settings.models;
  const has_embeddings = activeEmbedder(ctx.cairn) !== undefined;
  return {
    has_embeddings,
    has_rerank: rerank !== undefined,
    has_llm: llm !== undefined,
    pending_embeddings: has_embeddings
      ? await ctx.db.$count(pendingEmbeddings, eq(pendingEmbeddings.bank_id, ctx.bank.id))
      : 0,
  };
});
