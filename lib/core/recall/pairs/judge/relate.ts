import type { PairReason } from "@/lib/contract/schemas/conflict";
import { type Fact, overlapOf, whyReplaced } from "./judge";
import { rewords } from "./reworded";
import { sayTheSame } from "./same";
import { similarityOf, wordingOf } from "./wording";

/** What an embedding model makes of two texts. */
export interface Nearness {
  /** From 0 for unrelated texts to 1 for the same. */
  closeness: number;
  /** No other memory is nearly as close to the later one. */
  standsOut: boolean;
}

/** Texts with fewer words in common than this are no duplicates, and are spared the closer look. */
const LEAST_OVERLAP = 0.5;

/** How a later text stands to an earlier one. Undefined if both hold. A model's view only ever adds to what words show. */
export function relate(earlier: Fact, later: Fact, nearness?: Nearness): PairReason | undefined {
  const mayRepeat = earlier.text === later.text || overlapOf(earlier, later) >= LEAST_OVERLAP;
  if ((mayRepeat && sayTheSame(earlier.text, later.text)) || rewords(earlier, later)) return "repeats";
  const reason = whyReplaced(earlier, later, nearness?.standsOut);
  if (reason || !mayRepeat) return reason;
  if (nearness && rewords(earlier, later, nearness.closeness)) return "repeats";
  return similarityOf(wordingOf(earlier.text), wordingOf(later.text)) > 0 ? "overlaps" : undefined;
}
