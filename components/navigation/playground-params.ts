import {
  createParser,
  createSerializer,
  parseAsNativeArrayOf,
  parseAsString,
  parseAsStringLiteral,
} from "nuqs";

/** A whole task prompt does not fit in a URL. A link to its trace brings it back. */
export const LONGEST_QUERY_IN_URL = 600;

/** The block's cap in bytes, or null if the text is none. */
export function parseCap(text: string): number | null {
  return /^[1-9]\d{0,14}$/.test(text) ? Number(text) : null;
}

export const playgroundParams = {
  q: parseAsString.withDefault(""),
  bank: parseAsNativeArrayOf(parseAsString),
  tag: parseAsNativeArrayOf(parseAsString),
  primer: parseAsNativeArrayOf(parseAsString),
  budget: parseAsStringLiteral(["low", "mid", "high"]).withDefault("mid"),
  cap: createParser({ parse: parseCap, serialize: String }).withDefault(2048),
  view: parseAsStringLiteral(["ranking", "block"]).withDefault("ranking"),
  /** The recall being replayed, which supplies the query and the settings that have no field. */
  trace: parseAsString,
  why: parseAsString,
  why_bank: parseAsString,
};

const serialize = createSerializer(playgroundParams);

export function playgroundHref(params: Exclude<Parameters<typeof serialize>[1], null>): string {
  return serialize("/playground", params);
}
