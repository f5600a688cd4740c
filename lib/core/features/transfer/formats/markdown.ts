import { parseDocument, visit } from "yaml";
import { isExactNumber, isPlainObject } from "@/lib/contract/json";
import type { TextSource } from "../input/decode";
import { type Line, MAX_RECORD_LENGTH, readLines, recordTooLong } from "../input/lines";
import { type Fields, type Item, withoutNulls } from "../items";
import { FileProblem } from "../problems";
import type { Reading } from "../reading";
import { readName, readTags } from "../values/scalars";
import { withExtras } from "./fields";
import { MARKDOWN_EXPORT_MARK, readExportedSection } from "./markdown-export";
import { splitSections } from "./markdown-sections";

export const FRONT_MATTER = /^\s*---[ \t]*[\r\n]+(?:#.*[\r\n]+)*[\w-]+:/;
/** The YAML parser compares each field with every other. */
const MAX_FRONT_MATTER_LENGTH = 32 * 1024;
const TOPIC_FILE = /(^|\/)memory\/(?!MEMORY\.md$)[^/]+$/i;
const INDEX_LINE = /^\s*(#|$|[-*]\s+\[[^\]]*\]\([^)]*\.md\))/;

/** A topic file is one memory. Any other Markdown, such as CLAUDE.md, is a memory per section. */
export async function* readMarkdown(source: TextSource, reading: Reading): AsyncGenerator<Item> {
  const lines = await allLines(source);
  const stem = source.name.replace(/\.\w+$/, "");
  if (source.head.trimStart().startsWith(MARKDOWN_EXPORT_MARK)) {
    for (const section of (await splitSections(lines)).filter(({ headings }) => headings.length === 2)) {
      yield* reading.record(section.line, () => [readExportedSection(section, reading)]);
    }
    return;
  }
  if (
    reading.entry &&
    /(^|\/)MEMORY\.md$/.test(source.name) &&
    lines.every(({ text }) => INDEX_LINE.test(text))
  ) {
    reading.skip("An index that only lists the topic files was skipped.");
    return;
  }
  for (const { text, line } of lines) {
    if (/(^|\s)@[\w~./-]*[./]\w/.test(text))
      reading.warn("An @file reference was kept as text, not followed.", reading.place(line));
  }
  const { front, body } = FRONT_MATTER.test(source.head)
    ? splitFrontMatter(lines, reading)
    : { front: {}, body: lines };
  const isTopic =
    "name" in front || "description" in front || "type" in front || TOPIC_FILE.test(source.name);
  yield* isTopic ? reading.record(1, () => [readTopic(front, body, stem)]) : readSections(front, body, stem);
}

async function allLines(source: TextSource): Promise<Line[]> {
  const lines: Line[] = [];
  let length = 0;
  for await (const line of readLines(source.chunks())) {
    // A line takes room even when it is empty.
    length += line.text.length + 16;
    if (length > MAX_RECORD_LENGTH) throw recordTooLong(1);
    lines.push(line);
  }
  return lines;
}

function splitFrontMatter(lines: Line[], reading: Reading): { front: Fields; body: Line[] } {
  const start = lines.findIndex(({ text }) => text.trim() === "---");
  const end = lines.findIndex(({ text }, index) => index > start && text.trim() === "---");
  if (end < 0)
    throw new FileProblem('The front matter is never closed. Add a line with "---" after it.', start + 1);
  const source = lines.slice(start + 1, end).map(({ text }) => text.trimEnd());
  if (source.join("\n").length > MAX_FRONT_MATTER_LENGTH)
    throw new FileProblem("The front matter is over 32 KiB. Move the long parts below it.", start + 1);
  return { front: parseFrontMatter(source, reading, start + 2), body: lines.slice(end + 1) };
}

function parseFrontMatter(lines: string[], reading: Reading, firstLine: number): Fields {
  // Models write `description: Note: this` unquoted, which YAML forbids and their own tools accept.
  const quoted = lines.map((text) =>
    text.replace(
      /^(name|description): +([^"'|>\s].*)$/,
      (_all, field, value) => `${field}: ${JSON.stringify(value)}`,
    ),
  );
  const document = [quoted, lines]
    .map((text) => parseDocument(text.join("\n")))
    .find(({ errors }) => errors.length === 0);
  if (!document) {
    const [error] = parseDocument(lines.join("\n")).errors;
    const line = firstLine + (error?.linePos?.[0].line ?? 1) - 1;
    throw new FileProblem(
      `The front matter is not valid YAML (${error?.message.split(" at line")[0]}). Put the value in quotes.`,
      line,
    );
  }
  visit(document, {
    Alias() {
      throw new FileProblem(
        "The front matter uses a YAML alias (*name). Write the value out, or quote it.",
        firstLine,
      );
    },
    Scalar(_key, node) {
      if (typeof node.value !== "number" || isExactNumber(node.source ?? "")) return;
      node.value = node.source;
      reading.warn(
        "A number in front matter was kept as text, so as not to round it.",
        reading.place(firstLine),
      );
    },
  });
  const front: unknown = document.toJS();
  return isPlainObject(front) ? front : {};
}

function readTopic(front: Fields, body: Line[], stem: string): Item {
  const { name, description, tags, metadata, ...rest } = front;
  const type = rest.type ?? (isPlainObject(metadata) ? metadata.type : undefined);
  const ownTags = readTags(tags ?? [], "tags");
  const text = body
    .map((line) => line.text.trimEnd())
    .join("\n")
    .trim();
  const folder = stem.slice(0, stem.lastIndexOf("/") + 1);
  const fields = withoutNulls({
    key: name ? `${folder}${readName(name)}` : stem || undefined,
    value: text || description,
    description,
    tags: typeof type === "string" && Array.isArray(ownTags) ? [...new Set([type, ...ownTags])] : ownTags,
    metadata: withExtras(metadata, rest),
  });
  return { type: "memory", line: 1, fields };
}

async function* readSections(front: Fields, body: Line[], stem: string): AsyncGenerator<Item> {
  const uses = new Map<string, number>();
  const sections = await splitSections(body);
  for (const [index, { headings, line, body: text }] of sections.entries()) {
    const hasChildren = (sections[index + 1]?.headings.length ?? 0) > headings.length;
    // A heading with nothing under it may be the fact itself.
    const value = text || (hasChildren ? undefined : headings.at(-1));
    if (!value) continue;
    const path = [stem, ...headings.map((title) => [...title.slice(0, 120)].slice(0, 60).join(""))]
      .filter(Boolean)
      .join("/");
    const use = (uses.get(path) ?? 0) + 1;
    uses.set(path, use);
    const fields = withoutNulls({
      key: use > 1 ? `${path} (${use})` : path || undefined,
      value,
      description: headings.join(" > ") || undefined,
      document_id: stem || undefined,
      metadata: Object.keys(front).length > 0 ? front : undefined,
    });
    yield { type: "memory", line, fields };
  }
}
