import { termsOf } from "@/lib/core/kernel/text/tokenize";
import type { IndexMatch } from "../text-index/search-index";

const NAME = /(?<![\p{L}\p{N}])\p{Lu}\p{Ll}+(?:['’]s)?(?![\p{L}\p{N}])/gu;
/** A name is everywhere once this share of a bank, and this many of its passages, hold it. */
const EVERYWHERE = { share: 0.15, passages: 30 };

/**
 * The query as the embedding model should read it: with its typos corrected, and without any name that is everywhere in
 * the bank. A model makes much of a name, and would find every line of that person near. Words still match it.
 */
export function gistOf({ query, holding, passages }: IndexMatch): string {
  const least = Math.max(EVERYWHERE.passages, EVERYWHERE.share * passages);
  const isEverywhere = (term: string): boolean => (holding.get(term) ?? 0) >= least;
  if ([...query.subject.keys()].every(isEverywhere)) return query.text;
  return query.text.replace(NAME, (name, at: number) => {
    const [term = ""] = termsOf(name);
    return at > 0 && query.subject.has(term) && isEverywhere(term) ? "" : name;
  });
}
