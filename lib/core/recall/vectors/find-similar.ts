import type { Budget } from "@/lib/contract/schemas/recall";
import type { Context } from "@/lib/core/kernel/context/context";
import { describeModelFailure, ModelAbsent } from "@/lib/core/kernel/models/model-error";
import { eligibleIn, type Search } from "../search/search";
import { noticeDimensions } from "./embed-bank";
import { findNearest, type Neighbour } from "./nearest";
import { activeEmbedder, vectorTableOf } from "./vector-table";

export interface QueryVector {
  vector?: Float32Array;
  /** Why there is none, when there should have been. */
  note?: string;
}

export interface Similar {
  bankId: string;
  id: string;
  passage: number;
  /** From 0 to 1, which the nearest gets unless it is barely related. */
  strength: number;
}

const NEAREST: Record<Budget, number> = { low: 30, mid: 100, high: 300 };
/** The share of the way from "unrelated" to "identical" that earns full strength. */
const CONVINCING = 0.2;

/** Never rejects: without a vector, recall goes on by words. */
export async function embedQuery({ cairn }: Context, search: Search): Promise<QueryVector> {
  if (search.signals?.semantic === false) return {};
  const embedder = activeEmbedder(cairn);
  const isQuiet = cairn.settings.models.embeddings?.isByDefault;
  if (!embedder) return isQuiet ? {} : { note: vectorTableOf(cairn).problem ?? undefined };
  try {
    const vector = await embedder.embedQuery(search.query);
    await noticeDimensions(cairn, vector.length);
    await embedder.scale();
    return { vector };
  } catch (error) {
    if (isQuiet && error instanceof ModelAbsent) return {};
    return {
      note: `Semantic recall was skipped, so this recall used text alone. ${describeModelFailure(error)}`,
    };
  }
}

/** The memories that pass the filters and are nearest in meaning, each by its nearest passage, nearest first. */
export async function findSimilar(ctx: Context, search: Search, vector: Float32Array): Promise<Similar[]> {
  const embedder = activeEmbedder(ctx.cairn);
  if (!embedder) return [];
  const model = embedder.id;
  const { minSimilarity } = await embedder.scale();
  const wanted = Math.max(NEAREST[search.budget], search.limit);
  const found: (Neighbour & { bankId: string })[] = [];
  for (const searched of search.banks) {
    const bankId = searched.bank.id;
    const nearest = await findNearest(ctx, {
      space: { bankId, model, dimensions: vector.length },
      vector,
      minSimilarity,
      eligible: eligibleIn(search, searched, ctx.now),
      limit: wanted + 1,
    });
    found.push(...nearest.map((neighbour) => ({ ...neighbour, bankId })));
  }
  found.sort((a, b) => b.similarity - a.similarity || (a.id < b.id ? -1 : 1));

  // Each model has its own range of cosines, so strength is measured from the first passage that was left out.
  const best = found[0]?.similarity ?? 0;
  const convincing = CONVINCING * (1 - minSimilarity);
  const floor = Math.max(minSimilarity, Math.min(found[wanted]?.similarity ?? 0, best - convincing));
  const range = Math.max(best - floor, convincing);
  const similar = new Map<string, Similar>();
  for (const { bankId, id, passage, similarity } of found.slice(0, wanted)) {
    if (!similar.has(id))
      similar.set(id, { bankId, id, passage, strength: Math.max(0, similarity - floor) / range });
  }
  return [...similar.values()];
}
