export const DEFAULT_MODELS = {
  embeddings: { local: "Xenova/all-MiniLM-L6-v2", service: "text-embedding-3-small" },
  rerank: { local: "cross-encoder/ms-marco-MiniLM-L6-v2", service: "rerank-v3.5" },
} as const;

export interface ModelTraits {
  queryPrefix: string;
  textPrefix: string;
  /** Below this cosine the model's vectors say "unrelated". */
  minSimilarity: number;
}

const PLAIN: ModelTraits = { queryPrefix: "", textPrefix: "", minSimilarity: 0.15 };

/** Families that were trained with prefixes, or whose cosines crowd into a narrow band. */
const FAMILIES: [RegExp, Partial<ModelTraits>][] = [
  [/\be5-(small|base|large)/i, { queryPrefix: "query: ", textPrefix: "passage: ", minSimilarity: 0.74 }],
  [/\ball-minilm/i, { minSimilarity: 0.2 }],
  [
    /\bbge-(small|base|large)-en/i,
    { queryPrefix: "Represent this sentence for searching relevant passages: " },
  ],
  [/\bnomic-embed-text/i, { queryPrefix: "search_query: ", textPrefix: "search_document: " }],
];

export function traitsOf(model: string): ModelTraits {
  return { ...PLAIN, ...FAMILIES.find(([pattern]) => pattern.test(model))?.[1] };
}
