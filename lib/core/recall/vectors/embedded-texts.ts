import { splitPassages } from "@/lib/core/kernel/text/passages";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { isChosenKey, textOf } from "../search/memory-text";

const HEADING_CHARS = 500;

/** "deploy/target_region" says something to a model. "D1:3" and "a9f3c2" do not. */
function wordsOfKey(key: string): string {
  return isChosenKey(key) ? (key.match(/(?<![\p{L}\d])\p{L}{3,}(?![\p{L}\d])/gu)?.join(" ") ?? "") : "";
}

/** What the model reads of a memory: the text index's passages, the first with the key, summary and description. */
export function embeddedTexts(memory: MemoryRow): string[] {
  const text = textOf(memory);
  const key = text.startsWith(`${memory.key}: `) ? "" : wordsOfKey(memory.key);
  const [first = "", ...rest] = splitPassages(text);
  const heading = [key, memory.summary, memory.description].filter(
    (field) => field && !first.includes(field),
  );
  const opening = [heading.join(". ").slice(0, HEADING_CHARS).toWellFormed(), first]
    .filter(Boolean)
    .join("\n");
  // Services refuse an empty input, and every memory gets a vector.
  return [opening, ...rest].map((passage) => passage.trim() || "(empty)");
}
