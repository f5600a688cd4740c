import { type Json, plainText } from "@/lib/contract/json";
import { termsOf } from "@/lib/core/kernel/text/tokenize";

export interface Passage {
  value: Json;
  /** Its headings, as `Project > Build`. */
  description?: string | null;
}

export const IDENTICAL = 3;
/** Unrelated notes share some words too. */
const SHARE_OF_WORDS = 1 / 3;
const SHORTEST_TELLING_LINE = 25;
const LENGTH_COMPARED = 100_000;

/** Zero if two files of one name have nothing in common: no heading, no text, no long line and few words. */
export function likeness(name: string, file: Passage[], stored: Passage[]): number {
  const wholes = (passages: Passage[]): Set<string> =>
    new Set(passages.map(({ description, value }) => JSON.stringify([description ?? null, value])));
  if (shareOf(wholes(file), wholes(stored)) === 1) return IDENTICAL;

  const [ours, theirs] = [traitsOf(name, file), traitsOf(name, stored)];
  const [marks, words] = [shareOf(ours.marks, theirs.marks), shareOf(ours.words, theirs.words)];
  return marks > 0 || words >= SHARE_OF_WORDS ? marks + words : 0;
}

function traitsOf(name: string, passages: Passage[]): { marks: Set<string>; words: Set<string> } {
  const title = name.slice(name.lastIndexOf("/") + 1).toLowerCase();
  // Any two files called notes.md may be headed "Notes".
  const headings = passages
    .flatMap(({ description }) => description?.toLowerCase().split(" > ") ?? [])
    .filter((heading) => heading.replace(/\.md$/, "") !== title);
  const texts = passages.map(({ value }) => plainText(value));
  const lines = texts
    .flatMap((text) => text.split("\n"))
    .filter((line) => line.length >= SHORTEST_TELLING_LINE && /\p{L}/u.test(line));
  const words = termsOf([...new Set(headings), ...texts].join("\n").slice(0, LENGTH_COMPARED));
  return { marks: new Set([...headings, ...texts, ...lines]), words: new Set(words) };
}

function shareOf(a: Set<string>, b: Set<string>): number {
  return (2 * [...a].filter((item) => b.has(item)).length) / (a.size + b.size || 1);
}
