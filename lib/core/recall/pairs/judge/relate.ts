import type { PairReason } from "@/lib/contract/schemas/conflict";
import { countShared, type Fact, whyReplaced } from "./judge";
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

/** The share of the longer text's words that the other must have, to be worth each of the closer looks. */
const LEAST_SHARED = { same: 0.4, overlapping: 0.6 };

/** How a later text stands to an earlier one. Undefined if both hold. A model's view only ever adds to what words show. */
export function relate(earlier: Fact, later: Fact, nearness?: Nearness): PairReason | undefined {
  if (earlier.text === later.text) return "repeats";
  const shared = countShared(earlier, later) / Math.max(1, earlier.roots.size, later.roots.size);
  if ((shared >= LEAST_SHARED.same && sayTheSame(earlier.text, later.text)) || rewords(earlier, later))
    return "repeats";
  const reason = whyReplaced(earlier, later, nearness?.standsOut);
  if (reason) return reason;
  if (nearness && rewords(earlier, later, nearness.closeness)) return "repeats";
  if (shared < LEAST_SHARED.overlapping) return undefined;
  return similarityOf(wordingOf(earlier.text), wordingOf(later.text)) > 0 ? "overlaps" : undefined;
}
