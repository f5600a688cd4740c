import { tokenize } from "@/lib/core/kernel/text/tokenize";
import { decisivePartsOf } from "./same";

/** What decides whether two memories say the same. */
export interface Wording {
  /** The meaningful words, stemmed, in the order of their first use. */
  terms: Set<string>;
  /** The parts that must agree exactly: numbers, signs, negations and the like. */
  decisive: string;
}

/** When one only adds words to the other. */
const MIN_SIMILARITY = 0.75;
/** When each has words of its own, as "tea" and "coffee" in sentences that are otherwise alike. */
const MIN_SIMILARITY_IF_REWORDED = 0.9;
const MIN_SHARED_ORDER = 0.5;

/** `rest` stands for whatever of a long text was left unread. */
export function wordingOf(text: string, rest = ""): Wording {
  const terms = new Set<string>();
  const decisive = [decisivePartsOf(text)];
  const tokens = tokenize(text);
  for (const { term, kind } of tokens) {
    if (kind !== "stop" && kind !== "compound") terms.add(term);
  }
  // Too few words for a comparison to ignore any: "he is in" is not "she is out".
  if (terms.size < 2) decisive.push(...tokens.map(({ term }) => term));
  if (terms.size === 0) terms.add(text.trim().toLowerCase());
  return { terms, decisive: `${decisive.join(" ")} ${rest}` };
}

/** The share of neighbours in one order that are neighbours in the other, which tells who manages whom. */
function sharedOrder(first: string[], second: string[]): number {
  if (first.length < 2) return 1;
  const next = new Map(second.map((term, index) => [term, second[index + 1]]));
  return (
    first.slice(0, -1).filter((term, index) => next.get(term) === first[index + 1]).length /
    (first.length - 1)
  );
}

export function sharedWordsOf(a: Wording, b: Wording): number {
  const shared = [...a.terms].filter((term) => b.terms.has(term)).length;
  return shared / (a.terms.size + b.terms.size - shared);
}

/** The share of words that two near-duplicates have in common, or 0 if they say different things. */
export function similarityOf(a: Wording, b: Wording): number {
  if (a.decisive !== b.decisive) return 0;
  const shared = [...a.terms].filter((term) => b.terms.has(term));
  const similarity = sharedWordsOf(a, b);
  const isReworded = shared.length < Math.min(a.terms.size, b.terms.size);
  if (similarity < (isReworded ? MIN_SIMILARITY_IF_REWORDED : MIN_SIMILARITY)) return 0;
  return sharedOrder(
    shared,
    [...b.terms].filter((term) => a.terms.has(term)),
  ) > MIN_SHARED_ORDER
    ? similarity
    : 0;
}
