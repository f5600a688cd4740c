// The two half-width voicing signs become marks under NFKC.
const LONG_RUN_OF_MARKS = /[\p{M}\uff9e\uff9f]{30}(?=[\p{M}\uff9e\uff9f])/gu;
const GRAPHEME_JOINER = "\u034f";

/**
 * `String.normalize` in linear time. It sorts each run of combining marks by insertion, which for a megabyte of them
 * takes minutes, so a run longer than any language needs is first broken up.
 */
export function normalize(text: string, form: "NFC" | "NFKC"): string {
  return text.replace(LONG_RUN_OF_MARKS, `$&${GRAPHEME_JOINER}`).normalize(form);
}
