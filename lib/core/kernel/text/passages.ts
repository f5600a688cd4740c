/** A text up to this long is one passage, so an abstract or a function is scored as a whole. */
const WHOLE_LENGTH = 3_000;
const PASSAGE_LENGTH = 1_400;
export const MAX_PASSAGES = 1_024;

const BREAKS = ["\n\n", "\n", ". ", "。", ",", " "];

/** Splits a text, losing nothing, at the best break near each passage's end: paragraph, line, sentence or word. */
export function splitPassages(text: string): string[] {
  if (text.length <= WHOLE_LENGTH) return [text];
  // A passage is at least half of this, which bounds their number.
  const length = Math.max(PASSAGE_LENGTH, 2 * Math.ceil(text.length / (MAX_PASSAGES - 1)) + 2);
  const passages: string[] = [];
  let start = 0;
  while (text.length - start > length * 1.25) {
    const passage = upToBreak(text.slice(start, start + length));
    passages.push(passage);
    start += passage.length;
  }
  return [...passages, text.slice(start)];
}

function upToBreak(window: string): string {
  for (const mark of BREAKS) {
    const at = window.lastIndexOf(mark);
    if (at >= window.length / 2) return window.slice(0, at + mark.length);
  }
  return window.replace(/\p{Surrogate}$/u, "");
}
