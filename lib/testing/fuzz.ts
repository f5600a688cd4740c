import fc from "fast-check";
import { CairnError } from "@/lib/contract/errors";

/** Text made of a parser's own tokens and some noise, which gets much further into it than noise alone. */
export function textOf(...tokens: string[]): fc.Arbitrary<string> {
  const token = { arbitrary: fc.constantFrom(...tokens), weight: 9 };
  const noise = { arbitrary: fc.string({ unit: "binary", maxLength: 3 }), weight: 1 };
  return fc.array(fc.oneof(token, noise), { maxLength: 12 }).map((parts) => parts.join(""));
}

/** What `read` gives, or undefined if it refuses the input as bad. Any other failure is thrown. */
export function unlessRefused<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof CairnError && error.code === "invalid_input") return undefined;
    throw error;
  }
}
