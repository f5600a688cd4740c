export const DEFAULT_MODELS = {
  embeddings: { local: "ibm-granite/granite-embedding-30m-english", service: "text-embedding-3-small" },
  rerank: { local: "cross-encoder/ms-marco-MiniLM-L6-v2", service: "rerank-v3.5" },
} as const;

export interface ModelTraits {
  queryPrefix: string;
  textPrefix: string;
}

const PLAIN: ModelTraits = { queryPrefix: "", textPrefix: "" };

/** Families that were trained with prefixes. */
const FAMILIES: [RegExp, Partial<ModelTraits>][] = [
  [/\be5-(small|base|large)/i, { queryPrefix: "query: ", textPrefix: "passage: " }],
  [
    /\bbge-(small|base|large)-en/i,
    { queryPrefix: "Represent this sentence for searching relevant passages: " },
  ],
  [/\bnomic-embed-text/i, { queryPrefix: "search_query: ", textPrefix: "search_document: " }],
];

export function traitsOf(model: string): ModelTraits {
  return { ...PLAIN, ...FAMILIES.find(([pattern]) => pattern.test(model))?.[1] };
}
