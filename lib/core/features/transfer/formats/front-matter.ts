import { isCollection, parseDocument, visit } from "yaml";
import { isExactNumber, isPlainObject } from "@/lib/contract/json";
import type { Line } from "../input/lines";
import type { Fields } from "../items";
import { FileProblem } from "../problems";
import type { Reading } from "../reading";

export const FRONT_MATTER = /^\s*---[ \t]*[\r\n]+(?:#.*[\r\n]+)*[\w-]+:/;

/** The YAML parser compares each key of a map with every other. */
const MAX_LENGTH = 32 * 1024;
const FIELD = /^["']?([\p{L}\p{N}_$@][^:"']{0,80})["']?:(?!\/\/)(.*)$/u;
const ROUNDED = "A number in front matter was kept as text, so as not to round it.";
const BLANK_OR_COMMENT = /^\s*(#|$)/;

export interface Split {
  front: Fields;
  /** The front matter as it is written. */
  written: string;
  body: Line[];
}

/** Editors and agents write front matter that YAML forbids, so a field that is not YAML is kept as its text. */
export function splitFrontMatter(lines: Line[], reading: Reading): Split {
  const none = { front: {}, written: "", body: lines };
  const start = lines.findIndex(({ text }) => text.trim() !== "");
  const mark = lines[start]?.text.trim();
  if (mark !== "---" && mark !== "+++") return none;
  const end = lines.findIndex(({ text }, index) => index > start && [mark, "..."].includes(text.trimEnd()));
  const inside = lines
    .slice(start + 1, end < 0 ? undefined : end)
    .map(({ text }) => (mark === "+++" ? text.replace(/^([\w-]+) *= */, "$1: ") : text).trimEnd());
  const first = inside.find((text) => !BLANK_OR_COMMENT.test(text));
  // Otherwise the dashes are a rule across the page.
  if (first === undefined ? inside.some(Boolean) : !FIELD.test(first.trimStart())) return none;

  const place = reading.place(start + 1);
  if (end < 0) {
    reading.warn("Front matter that is never closed was read as far as its first empty line.", place);
  }
  const length = end < 0 ? lengthOfFields(inside) : inside.length;
  const indent = new RegExp(`^[ \\t]{0,${first?.search(/\S/) ?? 0}}`);
  const source = inside.slice(0, length).map((text) => text.replace(indent, ""));
  const written = source.join("\n");
  if (written.length > MAX_LENGTH)
    throw new FileProblem("The front matter is over 32 KiB. Move the long parts below it.", start + 1);
  const front = Object.fromEntries(
    fieldsIn(source).map(({ name, rest }) => [
      name,
      readValue(name, rest, () => reading.warn(ROUNDED, place)),
    ]),
  );
  return { front, written, body: lines.slice(end < 0 ? start + 1 + length : end + 1) };
}

function lengthOfFields(lines: string[]): number {
  const stop = lines.findIndex((text) => !FIELD.test(text) && !/^(\s+\S|- )/.test(text));
  return stop < 0 ? lines.length : stop;
}

/** Each field's name, with the rest of its line and the lines below it. */
function fieldsIn(lines: string[]): { name: string; rest: string[] }[] {
  const fields: { name: string; rest: string[] }[] = [];
  for (const text of lines) {
    const [, name, rest = ""] = FIELD.exec(text) ?? [];
    if (name) fields.push({ name: name.trim(), rest: [rest.trim()] });
    else if (!text.startsWith("#")) fields.at(-1)?.rest.push(text.replace(/^\t+/, "  "));
  }
  return fields;
}

function readValue(name: string, [own = "", ...below]: string[], onInexact: () => void): unknown {
  const items = below.map((text) => text.trim()).filter(Boolean);
  // YAML would take `#one` for a comment, `[[Note]]` for a list and `Rule: no mocks` for a map.
  const isLiteral = (text: string): boolean => /^(#\S|\[\[)/.test(text);
  const isProse = /^(name|description|title)$/.test(name) && /^[^"'|>[]/.test(own);
  const isList = own === "" && items.length > 0 && items.every((text) => text.startsWith("-"));
  const listed = items.map((text) => text.replace(/^-\s*/, ""));
  if (!isProse && !isLiteral(own) && !(isList && listed.some(isLiteral))) {
    const parsed = parseYaml([`value: ${own}`, ...below].join("\n"), onInexact);
    if (parsed) return parsed.value;
  }
  return isList ? listed.map(unquoted) : unquoted([own, ...items].join(" ").trim());
}

function unquoted(text: string): string {
  return /^("[^"]*"|'[^']*')$/.test(text) ? text.slice(1, -1) : text;
}

function parseYaml(source: string, onInexact: () => void): Fields | undefined {
  const document = parseDocument(source, { resolveKnownTags: false, logLevel: "error" });
  let isPlain = document.errors.length + document.warnings.length === 0;
  if (!isPlain) return undefined;
  visit(document, {
    // `*.ts` is a glob and `{{date}}` a template's blank.
    Alias() {
      isPlain = false;
    },
    Pair(_key, pair) {
      if (isCollection(pair.key)) isPlain = false;
    },
    Scalar(_key, node) {
      if (typeof node.value !== "number" || isExactNumber(node.source ?? "")) return;
      node.value = node.source;
      onInexact();
    },
  });
  const parsed: unknown = isPlain ? document.toJS() : undefined;
  return isPlainObject(parsed) && Object.keys(parsed).length === 1 ? parsed : undefined;
}
