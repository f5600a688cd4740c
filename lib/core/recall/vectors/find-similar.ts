import type { Budget } from "@/lib/contract/schemas/recall";
import type { Context } from "@/lib/core/kernel/context/context";
import { describeModelFailure, ModelAbsent } from "@/lib/core/kernel/models/model-error";
import type { Probe, Scale } from "@/lib/core/kernel/models/scale";
import { eligibleIn, type Search } from "../search/search";
import { noticeDimensions } from "./embed-bank";
import { findNearest } from "./nearest";
import { activeEmbedder, vectorTableOf } from "./vector-table";

export interface Similar {
  bankId: string;
  id: string;
  passage: number;
  /** On the model's own scale: 0 for unrelated texts, and 1 for the same text. */
  closeness: number;
  /** Within this search: from 0 to 1, which the nearest gets unless it barely stands out. */
  strength: number;
}

export interface Meaning {
  /** The memories that pass the filters and are nearest, each by its nearest passage, nearest first. */
  similar: Similar[];
  /** How much closer the nearest is than the first that was left out. */
  lead: number;
}

const NEAREST: Record<Budget, number> = { low: 30, mid: 100, high: 300 };
/** The lead that earns full strength. */
const CONVINCING = 0.16;

/** When the model fails there is a note instead, and recall goes on by words. */
export async function findSimilar(
  ctx: Context,
  search: Search,
  text: string,
): Promise<{ meaning?: Meaning; note?: string }> {
  if (search.signals?.semantic === false) return {};
  const embedder = activeEmbedder(ctx.cairn);
  const isQuiet = ctx.cairn.settings.models.embeddings?.isByDefault;
  if (!embedder) return isQuiet ? {} : { note: vectorTableOf(ctx.cairn).problem ?? undefined };
  let vector: Float32Array;
  let scale: Scale;
  try {
    vector = await embedder.embedQuery(text);
    await noticeDimensions(ctx.cairn, vector.length);
    scale = await embedder.scale();
  } catch (error) {
    if (isQuiet && error instanceof ModelAbsent) return {};
    return {
      note: `Semantic recall was skipped, so this recall used text alone. ${describeModelFailure(error)}`,
    };
  }

  const probe = scale.probeFor(vector);
  const wanted = Math.max(NEAREST[search.budget], search.limit);
  const found: Found[] = [];
  for (const searched of search.banks) {
    const bankId = searched.bank.id;
    const nearest = await findNearest(ctx, {
      space: { bankId, model: embedder.id, dimensions: vector.length },
      vector: probe.vector,
      minSimilarity: probe.minSimilarity,
      eligible: eligibleIn(search, searched, ctx.now),
      limit: wanted + 1,
    });
    for (const { id, passage, similarity } of nearest)
      found.push({ bankId, id, passage, closeness: probe.closeness(similarity) });
  }
  return { meaning: weigh(found, wanted, probe) };
}

type Found = Omit<Similar, "strength">;

/** A bank on one subject is all close to the query, so strength is measured from the first passage that was left out. */
function weigh(found: Found[], wanted: number, { closeness, minSimilarity }: Probe): Meaning {
  found.sort((a, b) => b.closeness - a.closeness || (a.id < b.id ? -1 : 1));
  const best = found[0]?.closeness ?? 0;
  const leftOut = found[wanted]?.closeness ?? closeness(minSimilarity);
  const floor = Math.max(closeness(minSimilarity), Math.min(leftOut, best - CONVINCING));
  const range = Math.max(best - floor, CONVINCING);
  const similar = new Map<string, Similar>();
  for (const near of found.slice(0, wanted)) {
    if (!similar.has(near.id))
      similar.set(near.id, { ...near, strength: Math.max(0, near.closeness - floor) / range });
  }
  return { similar: [...similar.values()], lead: Math.max(0, best - leftOut) };
}
