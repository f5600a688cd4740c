import type { Fields, Item } from "../items";
import { FileProblem } from "../problems";
import type { Reading } from "../reading";
import { readJsonCell } from "../values/scalars";
import { readFields } from "./fields";
import type { Section } from "./markdown-sections";

// Cairn's own Markdown, written and read in one place. Stored text is escaped or fenced, so it never becomes markup.

export const MARKDOWN_EXPORT_MARK = "<!-- cairn export -->";

const PLAIN_SENTENCE = /^\p{L}[^\p{Cc}\u2028\u2029\\`*_[\]<>&~|$]*$/u;
const FENCED = /^(`{3,})(text|json)\n([\s\S]*?)\n\1(?=\n|$)/;
const DETAIL = /^- (\w+): `(.*)`$/s;

export function markdownHeading(level: number, title: string): string {
  const escaped = title
    .replace(/[\\`*_[\]<>&~|$#]/g, "\\$&")
    .replace(/^\s|\s$|[\p{Cc}\u2028\u2029]/gu, (char) => `&#${char.charCodeAt(0)};`);
  return `${"#".repeat(level)} ${escaped}\n\n`;
}

export function markdownSection(key: string, value: unknown, details: Fields): string {
  const list = Object.entries(details).map(([name, detail]) => `- ${name}: \`${inlineJson(detail)}\`\n`);
  return `${markdownHeading(2, key)}${markdownValue(value)}\n\n${list.join("")}\n`;
}

function inlineJson(value: unknown): string {
  return JSON.stringify(value).replaceAll("`", "\\u0060");
}

function markdownValue(value: unknown): string {
  if (typeof value === "string" && PLAIN_SENTENCE.test(value) && value === value.trim()) return value;
  // Text whose line ends or own fences would not survive a code block goes as a JSON string.
  const isText = typeof value === "string" && !/[\r\u2028\u2029]|```|~~~/.test(value);
  return isText
    ? `\`\`\`text\n${value}\n\`\`\``
    : `\`\`\`json\n${JSON.stringify(value, null, 2).replaceAll("```", "``\\u0060")}\n\`\`\``;
}

export function readExportedSection({ headings, body, line }: Section, reading: Reading): Item {
  const key = headings
    .at(-1)
    ?.replace(/\\(.)|&#(\d{1,5});/g, (_all, char, code) => char ?? String.fromCharCode(Number(code)));
  const lines = body.split("\n");
  const detailsStart = lines.findLastIndex((text) => text !== "" && !DETAIL.test(text)) + 1;
  const details = lines.slice(detailsStart).flatMap((text) => {
    const [, name, json] = DETAIL.exec(text) ?? [];
    return name ? [[name, readJsonCell(json, name)]] : [];
  });
  const text = lines.slice(0, detailsStart).join("\n");
  if (text === "")
    throw new FileProblem("value: there is no text under this heading. Add it, or remove the heading.");
  const [whole, , language, inside] = FENCED.exec(text) ?? [];
  const fencedValue = language === "json" && whole === text ? readJsonCell(inside, "value") : inside;
  const value = whole === text ? fencedValue : text;
  const { kind, ...fields } = Object.fromEntries(details);
  return {
    type: "memory",
    line,
    fields: { ...readFields({ ...fields, key, value }, reading), ...(kind && { kind }) },
  };
}
