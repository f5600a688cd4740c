import type { Tier } from "@/lib/contract/schemas/memory";
import type { Query } from "../search/query";
import type { IndexMatch } from "../text-index/search-index";
import type { Meaning, Similar } from "../vectors/find-similar";

/** A memory that passed every filter, with the passage that stands for it. */
export interface Candidate {
  bankId: string;
  id: string;
  key: string;
  version: number;
  tier: Tier;
  priority: number;
  /** `memory_at`, in milliseconds. */
  time: number;
  documentId: string | null;
  position: number | null;
  text: string;
  /** The passage's terms, with a space on both sides of each. */
  terms: string;
  length: number;
  /** Who the text is from, if it is a line of a transcript or log. */
  speaker: string | undefined;
  /** The score of a long memory's other passages. */
  elsewhere: number;
  /** How much it leans on its document, from 0 to 1. */
  contextNeed: number;
  /** What it matched, by term. Neighbours and the document share in these. */
  matches: Map<string, number>;
  /** How near it is in meaning, if it is among the nearest. */
  similar?: Similar;
  /** The sum of `signals`. */
  score: number;
  signals: Record<string, number>;
  /** Whether it has enough to do with the query to be told to a model, however it ranks. */
  isRelevant?: boolean;
  /** The later memory that has probably replaced it. */
  outdatedBy?: Candidate;
  /** A better result that says the same, perhaps in other words. */
  repeats?: Candidate;
  /** The results that it is put ahead of as their later or earlier state. It is as relevant as they are. */
  broughtBy?: Candidate[];
}

/** What a signal may look at. */
export interface Pool {
  query: Query;
  index: IndexMatch;
  candidates: Candidate[];
  /** Those that were gathered by words or meaning and belong to a document, grouped by it. */
  documents: Candidate[][];
  /** Missing without an embedding model. */
  meaning: Meaning | undefined;
  /** The best match by words, which every share is divided by, so that it scores 1. */
  unit: number;
}

/** One reason to rank a memory higher or lower. Signals run in order, so a later one sees the score so far. */
export interface Signal {
  name: string;
  /** Gives the function that scores one candidate, or nothing if the signal has no say in this query. */
  prepare(pool: Pool): ((candidate: Candidate) => number) | undefined;
}

/** The candidates that belong to a document, grouped by it. */
export function byDocument(candidates: readonly Candidate[]): Candidate[][] {
  const documents = new Map<string, Candidate[]>();
  for (const candidate of candidates) {
    if (candidate.documentId === null) continue;
    const name = candidate.bankId + candidate.documentId;
    const members = documents.get(name);
    if (members) members.push(candidate);
    else documents.set(name, [candidate]);
  }
  return [...documents.values()];
}
