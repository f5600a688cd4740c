import type { Context } from "@/lib/core/kernel/context/context";
import type { Query } from "../search/query";
import type { Search } from "../search/search";
import { rarity } from "./bm25";
import { type Correction, correctTypos, respelt } from "./correct-typos";
import { termsForPeriods } from "./date-terms";
import { ENTRY_BYTES } from "./entries";
import { formsOf, mergeForms } from "./forms";
import { mostTellingTerms, readPostings } from "./read-postings";
import { ScoredPostings } from "./score-postings";

/** A date counts as much as this many words that are as rare as it is. */
const DATE_WEIGHT = 2;
/** In a longer text, a date is more likely an aside than the thing asked about. */
const QUESTION_TERMS = 16;

/** What the index knows of a query. */
export interface IndexMatch {
  /** The query as it was searched, with its typos corrected in both its text and its terms. */
  query: Query;
  corrections: Correction[];
  hits: ScoredPostings;
  /** The searched words that occur at all: each one's weight in the query times its rarity. */
  words: Map<string, number>;
  /** For each of `words`, the indexed terms that stand for it: itself, its stems, or the ids that it starts. */
  forms: Map<string, string[]>;
  /** The terms of the query's subject that no memory holds. Hidden memories count, so this is not for the caller's eyes. */
  missing: string[];
  /** How many passages hold each of `words`. */
  holding: Map<string, number>;
  dateWeight: number;
  /** Whether the query is short enough for its dates to be what it asks about. */
  datesAlone: boolean;
  averageLength: number;
  /** How many the searched banks hold. */
  passages: number;
}

export async function searchIndex(ctx: Context, search: Search, query: Query): Promise<IndexMatch> {
  const bankIds = search.banks.map(({ bank }) => bank.id);
  const asWritten = await match(ctx, bankIds, query);
  const corrections = await correctTypos(ctx, search, query, asWritten.missing);
  if (corrections.length === 0) return asWritten;
  return { ...(await match(ctx, bankIds, respelt(query, corrections))), corrections };
}

/** Each indexed term that matched, with the weight of the word that it stands for. */
export function matchedTerms(index: IndexMatch | undefined): Map<string, number> {
  const forms = [...(index?.forms ?? [])];
  return new Map(forms.flatMap(([word, terms]) => terms.map((term) => [term, index?.words.get(word) ?? 0])));
}

async function match(ctx: Context, bankIds: string[], query: Query): Promise<IndexMatch> {
  const possible = await formsOf(ctx, bankIds, query);
  const { terms, absent } = await mostTellingTerms(ctx, bankIds, query.weights, possible);
  const searched = new Map(terms.map((term) => [term, possible.get(term) ?? []]));
  const nearness = termsForPeriods(query.periods);
  for (const term of nearness.keys()) searched.set(term, [term]);
  const stored = await readPostings(ctx, bankIds, [...new Set([...searched.values()].flat())]);
  const postings = { ...stored, lists: mergeForms(stored.lists, searched) };

  const holding = new Map<string, number>();
  for (const { term, entries } of postings.lists)
    holding.set(term, (holding.get(term) ?? 0) + entries.length / ENTRY_BYTES);

  const held = new Set(stored.lists.map(({ term }) => term));
  const words = new Map<string, number>();
  const forms = new Map<string, string[]>();
  for (const term of terms) {
    const count = holding.get(term);
    if (!count) absent.add(term);
    else {
      words.set(term, (query.weights.get(term) ?? 0) * rarity(postings.passages, count));
      forms.set(term, searched.get(term)?.filter((form) => held.has(form)) ?? []);
    }
  }

  const datesAlone = query.weights.size <= QUESTION_TERMS;
  const dated = [...nearness].reduce((sum, [term, share]) => sum + share * (holding.get(term) ?? 0), 0);
  const dateWeight = dated === 0 ? 0 : (datesAlone ? DATE_WEIGHT : 1) * rarity(postings.passages, dated);
  const dates = new Map([...nearness].map(([term, share]) => [term, share * dateWeight]));

  const hits = new ScoredPostings(postings, { words, dates, datesAlone });
  const missing = [...query.subject.keys()].filter((term) => absent.has(term));
  const { averageLength, passages } = postings;
  return {
    query,
    corrections: [],
    hits,
    words,
    forms,
    missing,
    holding,
    dateWeight,
    datesAlone,
    averageLength,
    passages,
  };
}
