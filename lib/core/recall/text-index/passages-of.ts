import { splitPassages } from "@/lib/core/kernel/text/passages";
import { termsOf } from "@/lib/core/kernel/text/tokenize";
import { isInForce } from "@/lib/core/memory/rows/live";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { isChosenKey, textOf } from "../search/memory-text";

export interface Passage {
  text: string;
  terms: string[];
}

export function isRankable(memory: MemoryRow): boolean {
  return isInForce(memory) && memory.kind !== "primer";
}

/** A memory's passages. The first also stands for its key, summary and description. */
export function passagesOf(memory: MemoryRow): Passage[] {
  const text = textOf(memory);
  if (text === "") return [];
  const holdsJson = typeof memory.value !== "string" || text.includes('": "');
  const key = isChosenKey(memory.key) && !text.startsWith(`${memory.key}: `) ? memory.key : null;
  const summary = typeof memory.value === "string" && text !== memory.summary ? memory.summary : null;
  const heading = [key, summary, memory.description].flatMap((field) => (field ? termsOf(field) : []));

  return splitPassages(text).map((passage, number) => {
    const terms = termsOf(holdsJson ? withoutEscapes(passage) : passage);
    return { text: passage, terms: number === 0 ? heading.concat(terms) : terms };
  });
}

/** In JSON a line break is written `\n`, whose letter would stick to the next word. */
function withoutEscapes(json: string): string {
  return json.replace(/\\[\\nrt]/g, (sequence) => (sequence === "\\\\" ? "\\" : " "));
}
