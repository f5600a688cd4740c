import { isTaskTag } from "@/lib/contract/task-tags";
import { splitPassages } from "@/lib/core/kernel/text/passages";
import { termsAndStems } from "@/lib/core/kernel/text/stems";
import { isInForce } from "@/lib/core/memory/rows/live";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { isChosenKey, textOf } from "../search/memory-text";

export interface Passage {
  text: string;
  terms: string[];
  /** Stems and tags, which add nothing to its length. */
  extras: string[];
}

export function isRankable(memory: MemoryRow): boolean {
  return isInForce(memory) && memory.kind !== "primer";
}

/** A memory's passages. The first also stands for its key, summary, description and tags. */
export function passagesOf(memory: MemoryRow): Passage[] {
  const text = textOf(memory);
  if (text === "") return [];
  const holdsJson = typeof memory.value !== "string" || text.includes('": "');
  const key = isChosenKey(memory.key) && !text.startsWith(`${memory.key}: `) ? memory.key : null;
  const summary = typeof memory.value === "string" && text !== memory.summary ? memory.summary : null;
  const heading = [key, summary, memory.description].flatMap((field) => (field ? termsAndStems(field) : []));
  const tags = memory.tags.flatMap(topicOf).map(termsAndStems);

  return splitPassages(text).map((passage, number) => {
    const parts = [
      ...(number === 0 ? heading : []),
      termsAndStems(holdsJson ? withoutEscapes(passage) : passage),
    ];
    const ofTags = number === 0 ? tags.flatMap(({ terms, stems }) => terms.concat(stems)) : [];
    return {
      text: passage,
      terms: parts.flatMap(({ terms }) => terms),
      extras: parts.flatMap(({ stems }) => stems).concat(ofTags),
    };
  });
}

/** `source:run` and `branch:main` are on most memories, and would match every query that says "run" or "main". */
function topicOf(tag: string): string[] {
  if (!isTaskTag(tag)) return [tag];
  return /^(?:branch|stream):(?!main$)(.+)/.exec(tag)?.slice(1) ?? [];
}

/** In JSON a line break is written `\n`, whose letter would stick to the next word. */
function withoutEscapes(json: string): string {
  return json.replace(/\\[\\nrt]/g, (sequence) => (sequence === "\\\\" ? "\\" : " "));
}
