import { diffLines, diffWordsWithSpace } from "diff";
import { isPlainObject } from "@/lib/contract/json";

export interface Span {
  text: string;
  changed: boolean;
}

/** A run of whole lines that both sides share, or that only one has. */
export interface DiffBlock {
  kind: "same" | "removed" | "added";
  spans: Span[];
}

// Past this many differences a finer diff costs seconds and no longer helps, so the passage shows as replaced.
const EFFORT = { maxEditLength: 1_000 };

function sortKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sortKeys);
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, sortKeys(value[key])]),
  );
}

/** Two values as comparable text. Beside other JSON a string keeps its quotes, so "1" differs from 1. */
export function comparableTexts(before: unknown, after: unknown): [string, string] {
  const areTexts = [before, after].every((value) => value === undefined || typeof value === "string");
  const textOf = (value: unknown): string => {
    if (value === undefined) return "";
    return areTexts ? String(value) : JSON.stringify(sortKeys(value), null, 2);
  };
  return [textOf(before), textOf(after)];
}

function whole(kind: DiffBlock["kind"], text: string): DiffBlock[] {
  return text ? [{ kind, spans: [{ text, changed: false }] }] : [];
}

/** Joins changed words that only a space divides, so that a changed phrase reads as one. */
function joinPhrases(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const [index, { text, changed }] of spans.entries()) {
    const last = joined.at(-1);
    const bridges = text === " " && last?.changed === true && spans[index + 1]?.changed === true;
    if (last && last.changed === (changed || bridges)) last.text += text;
    else joined.push({ text, changed });
  }
  return joined;
}

function replacement(removed: string, added: string): DiffBlock[] {
  const words = removed && added ? diffWordsWithSpace(removed, added, EFFORT) : undefined;
  if (!words) return [...whole("removed", removed), ...whole("added", added)];
  return (["removed", "added"] as const).map((kind) => ({
    kind,
    spans: joinPhrases(
      words
        .filter((word) => word[kind] || !(word.added || word.removed))
        .map((word) => ({ text: word.value, changed: word[kind] })),
    ),
  }));
}

/** Compares lines, then the words within lines that changed. */
export function diffBlocks(before: string, after: string): DiffBlock[] {
  const lines = diffLines(before, after, EFFORT);
  if (!lines) return replacement(before, after);

  const blocks: DiffBlock[] = [];
  let [removed, added] = ["", ""];
  for (const part of lines) {
    if (part.removed) removed += part.value;
    else if (part.added) added += part.value;
    else {
      blocks.push(...replacement(removed, added), ...whole("same", part.value));
      [removed, added] = ["", ""];
    }
  }
  return [...blocks, ...replacement(removed, added)];
}
