import type { Context } from "@/lib/core/kernel/context/context";
import type { Query } from "../search/query";
import { rarity } from "./bm25";
import { termsForPeriods } from "./date-terms";
import { ENTRY_BYTES } from "./entries";
import { mostTellingTerms, readPostings } from "./read-postings";
import { ScoredPostings } from "./score-postings";

/** A date counts as much as this many words that are as rare as it is. */
const DATE_WEIGHT = 2;
/** In a longer text, a date is more likely an aside than the thing asked about. */
const QUESTION_TERMS = 16;

/** What the index knows of a query. */
export interface IndexMatch {
  hits: ScoredPostings;
  /** The searched words that occur at all: each one's weight in the query times its rarity. */
  words: Map<string, number>;
  dateWeight: number;
  averageLength: number;
  /** How many the searched banks hold. */
  passages: number;
}

export async function searchIndex(ctx: Context, bankIds: string[], query: Query): Promise<IndexMatch> {
  const terms = await mostTellingTerms(ctx, bankIds, query.weights);
  const nearness = termsForPeriods(query.periods);
  const postings = await readPostings(ctx, bankIds, [...terms, ...nearness.keys()]);

  const holding = new Map<string, number>();
  for (const { term, entries } of postings.lists)
    holding.set(term, (holding.get(term) ?? 0) + entries.length / ENTRY_BYTES);

  const words = new Map<string, number>();
  for (const term of terms) {
    const count = holding.get(term);
    if (count) words.set(term, (query.weights.get(term) ?? 0) * rarity(postings.passages, count));
  }

  const datesAlone = query.weights.size <= QUESTION_TERMS;
  const dated = [...nearness].reduce((sum, [term, share]) => sum + share * (holding.get(term) ?? 0), 0);
  const dateWeight = dated === 0 ? 0 : (datesAlone ? DATE_WEIGHT : 1) * rarity(postings.passages, dated);
  const dates = new Map([...nearness].map(([term, share]) => [term, share * dateWeight]));

  const hits = new ScoredPostings(postings, { words, dates, datesAlone });
  const { averageLength, passages } = postings;
  return { hits, words, dateWeight, averageLength, passages };
}
