import { valueText } from "@/components/ui/format";
import { isGeneratedKey } from "@/lib/contract/generated-key";
import { previewText } from "./preview-text";

/** Anything that stands for a memory: a whole one, a row of a list, a version or a ranked result. */
export interface Titled {
  key: string;
  value?: unknown;
  excerpt?: string | null;
  text?: string | null;
  summary?: string | null;
}

export { isGeneratedKey };

const TITLE_LENGTH = 120;
const NAME_LENGTH = 48;
const MOST_READ = 1_000;

/** Markdown on one line, without the marks that need several. Backticks stay, for `TextLine` to show as code. */
export function oneLine(text: string): string {
  return text
    .slice(0, MOST_READ)
    .replace(/^ *(?:```|~~~)[\w+#-]*$/gm, "")
    .replace(/^#{1,6} +(.*?)[.:]?\n+(?:[-*] +)?(?=\S)/gm, "$1: ")
    .replace(/^#{1,6} +/gm, "")
    .replace(/^[-*] +/, "")
    .replace(/\n *[-*] +/g, " · ")
    .replace(/(?<![^\s(])\*\*([^\s*/][^*\n]*)\*\*/g, "$1")
    .replace(/\s+/g, " ")
    .replaceAll(": · ", ": ")
    .trim();
}

/** What a memory says, on one line. With `search`, the line starts near the match. */
export function lineOf({ value, excerpt, text, summary = null }: Omit<Titled, "key">, search = ""): string {
  const whole = excerpt ?? text ?? valueText(value);
  return oneLine(previewText({ excerpt: whole, summary }, search));
}

function shorten(text: string, most: number): string {
  const characters = [...text];
  if (characters.length <= most) return text;
  const start = characters.slice(0, most).join("");
  return `${start.replace(/[\s,;:]+\S{0,15}$/, "")}…`;
}

/** The key, if a person or an agent chose it. Otherwise the start of what the memory says. */
export function titleOf(memory: Titled, most = TITLE_LENGTH): string {
  if (!isGeneratedKey(memory.key)) return memory.key;
  return shorten(lineOf(memory).replace(/`([^`]+)`/g, "$1"), most) || "Untitled memory";
}

/** A short title for use inside a sentence, such as a toast. Text is quoted, and a chosen key is not. */
export function quotedTitleOf(memory: Titled): string {
  return isGeneratedKey(memory.key) ? `“${titleOf(memory, NAME_LENGTH)}”` : memory.key;
}

export function threadTitleOf({ title }: { title: string | null }): string {
  return title && !isGeneratedKey(title) ? title : "Untitled thread";
}
