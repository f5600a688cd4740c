import { byteLength } from "@/lib/contract/utf8";
import { termsAndStems } from "./stems";

// A line, a sentence, or a few words of a longer one.
const SEGMENT = /[^\n.。!?]{1,120}(?:\S{0,40}[\n.。!?]*\s*)|[\s\S]/gu;

/** Drops the start of a text if the part that best matches the weighted terms would otherwise not fit in `room` bytes. */
export function focusOn(text: string, weights: ReadonlyMap<string, number>, room: number): string {
  const segments = text.match(SEGMENT) ?? [];
  const scores = segments.map((segment) => {
    const { terms, stems } = termsAndStems(segment);
    return [...new Set([...terms, ...stems])].reduce((sum, term) => sum + (weights.get(term) ?? 0), 0);
  });
  const best = scores.indexOf(scores.reduce((a, b) => Math.max(a, b), 0));
  if (best <= 0 || byteLength(segments.slice(0, best + 1).join("")) <= room) return text;

  let lead = (room - byteLength(`…${segments[best]}`)) / 2;
  let start = best;
  for (; start > 0; start--) {
    lead -= byteLength(segments[start - 1] ?? "");
    if (lead < 0) break;
  }
  return `…${segments.slice(start).join("")}`;
}
