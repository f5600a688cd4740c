import { literalPattern } from "@/components/ui/highlight";
import type { MemoryPreview } from "@/lib/contract/schemas/memory";

const LEAD_IN = 24;
/** A match this near the start is in view anyway. */
const IN_VIEW = 80;
/** An object such as `{"description": "Ship it"}`, which reads better as its text. */
const ONE_TEXT_FIELD = /^\{\s*"\w+":\s*"([^"\\]*)"\s*\}$/;

/** One line that stands for a memory. In a search it starts close enough to the match for that to be in view. */
export function previewText(
  { excerpt, summary }: Pick<MemoryPreview, "excerpt" | "summary">,
  search = "",
): string {
  const isStructured = /^[[{]/.test(excerpt);
  const candidates = (
    isStructured ? [summary, ONE_TEXT_FIELD.exec(excerpt)?.[1], excerpt] : [excerpt, summary]
  ).filter((text) => Boolean(text)) as string[];
  for (const text of search ? candidates : []) {
    const at = text.search(literalPattern(search));
    if (at === -1) continue;
    if (at <= IN_VIEW) return text;
    const leadIn = [...text.slice(0, at)].slice(-LEAD_IN).join("");
    return `…${leadIn.replace(/^\S*\s/, "")}${text.slice(at)}`;
  }
  return candidates[0] ?? "";
}
