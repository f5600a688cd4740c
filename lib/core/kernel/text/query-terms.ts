import { type Token, tokenize, unspacedRuns } from "./tokenize";

/** A compound's parts already count, so matching it whole only adds to them. */
const COMPOUND_WEIGHT = 0.7;
/** Japanese endings and particles, which play the part of stop words. */
const KANA_PAIR_WEIGHT = 0.3;

const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

export interface QueryTerms {
  /** Each term's weight, in order of first use. */
  weights: Map<string, number>;
  /** Words that follow each other in the query. */
  pairs: [string, string][];
}

export function queryTerms(query: string): QueryTerms {
  const all = tokenize(query);
  const loneCharacters = singleCharacterWords(query);
  const meaningful = all.filter(
    ({ kind, term }) => kind !== "stop" && (kind !== "character" || loneCharacters.has(term)),
  );
  const tokens = meaningful.length > 0 ? meaningful : all;

  const weights = new Map<string, number>();
  for (const token of tokens) weights.set(token.term, (weights.get(token.term) ?? 0) + weightOf(token));

  const words = tokens.filter((token) => token.kind === "word").map((token) => token.term);
  const pairs = new Set(words.slice(1).map((word, index) => `${words[index]} ${word}`));
  return { weights, pairs: [...pairs].map((pair) => pair.split(" ") as [string, string]) };
}

function weightOf({ kind, term }: Token): number {
  if (kind === "compound") return COMPOUND_WEIGHT;
  return kind === "pair" && /^\p{sc=Hiragana}+$/u.test(term) ? KANA_PAIR_WEIGHT : 1;
}

/** 猫 alone is a word; the 五 of 周五 is not, and searching for it would find every date in May. */
function singleCharacterWords(query: string): Set<string> {
  const words = unspacedRuns(query).flatMap((run) =>
    Array.from(segmenter.segment(run), (part) => part.segment),
  );
  return new Set(words.filter((word) => [...word].length === 1));
}
