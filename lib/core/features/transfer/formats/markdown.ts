import type { TextSource } from "../input/decode";
import { type Line, MAX_RECORD_LENGTH, readLines, recordTooLong } from "../input/lines";
import { type Fields, type Item, withoutNulls } from "../items";
import type { Reading } from "../reading";
import { readName } from "../values/scalars";
import { splitFrontMatter } from "./front-matter";
import { MARKDOWN_EXPORT_MARK, readExportedSection } from "./markdown-export";
import { linksIn, withoutIncludes } from "./markdown-references";
import { type Section, splitSections } from "./markdown-sections";
import { aliasesOf, dateOf, metadataOf, tagsOf } from "./note-details";

const TOPIC_FILE = /(^|\/)memory\/(?!MEMORY\.md$)[^/]+$/i;
const INDEX_LINE = /^\s*(#|$|[-*]\s+\[[^\]]*\]\([^)]*\.md\))/;

interface Part {
  key: string;
  value: string;
  description?: string;
  headings: string[];
  line: number;
}

/** A topic file is one memory. Any other Markdown, such as CLAUDE.md or a note, is a memory per section. */
export async function* readMarkdown(source: TextSource, reading: Reading): AsyncGenerator<Item> {
  const { name } = source;
  const lines = await allLines(source);
  if (source.head.trimStart().startsWith(MARKDOWN_EXPORT_MARK)) {
    for (const section of (await splitSections(lines)).filter(({ headings }) => headings.length === 2)) {
      yield* reading.record(section.line, () => [readExportedSection(section, reading)]);
    }
    return;
  }
  reading.line = 1;
  const { front, written, body: below } = splitFrontMatter(lines, reading);
  const metadata = metadataOf(front);
  const stem = name.replace(/(?<=[^/])\.\w+$/, "");
  const document = stem ? reading.documents.open(stem, name, aliasesOf(metadata)) : undefined;
  if (reading.entry && isIndex(name, lines))
    return reading.skip("An index that only lists the topic files was skipped.");

  const body = withoutIncludes(below, name, reading);
  const sections = partsOf(await splitSections(body), document ?? "");
  const isWhole = isTopic(metadata, name, sections.length) || sections.length === 0;
  const parts = isWhole ? wholeFile(metadata, written, body, document ?? "") : sections;
  const details = { memory_at: dateOf(metadata, name, reading), tags: tagsOf(metadata), metadata };

  for (const [index, { key, value, description, headings, line }] of parts.entries()) {
    const links = linksIn(index === 0 ? `${written}\n${value}` : value);
    yield {
      type: "memory",
      line,
      fields: withoutNulls({
        key: key ? reading.documents.uniqueKey(key) : undefined,
        value,
        description,
        document_id: document,
        ...((document !== undefined || written !== "") && details),
      }),
      section: document === undefined ? undefined : { document, headings, links },
    };
  }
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

function isIndex(name: string, lines: Line[]): boolean {
  return /(^|\/)MEMORY\.md$/.test(name) && lines.every(({ text }) => INDEX_LINE.test(text));
}

/** A long rule with a description is still recalled best a section at a time. */
function isTopic(metadata: Fields, name: string, sectionCount: number): boolean {
  const isDescribed = "description" in metadata || "type" in metadata;
  if (TOPIC_FILE.test(name) || ("name" in metadata && isDescribed)) return true;
  return sectionCount <= 1 && (isDescribed || "name" in metadata);
}

function wholeFile(metadata: Fields, frontMatter: string, body: Line[], stem: string): Part[] {
  const [name, description] = [readName(metadata.name), metadata.description].map((value) =>
    typeof value === "string" && value !== "" ? value : undefined,
  );
  const text = body.map((line) => line.text.trimEnd()).join("\n");
  const folder = stem.slice(0, stem.lastIndexOf("/") + 1);
  // A note about a person or a book may be nothing but its properties.
  const properties = frontMatter.trim() && `${stem.slice(folder.length)}\n${frontMatter}`.trim();
  const value = text.trim() || description || properties;
  return value ? [{ key: name ? folder + name : stem, value, description, headings: [], line: 1 }] : [];
}

function partsOf(sections: Section[], stem: string): Part[] {
  return sections.flatMap(({ headings, line, body }, index) => {
    const hasChildren = (sections[index + 1]?.headings.length ?? 0) > headings.length;
    // A heading with nothing under it may be the fact itself.
    const value = body || (hasChildren ? undefined : headings.at(-1));
    if (!value) return [];
    const titles = headings.map((title) => [...title.slice(0, 120)].slice(0, 60).join(""));
    const key = [stem, ...titles].filter(Boolean).join("/");
    return [{ key, value, description: headings.join(" > ") || undefined, headings, line }];
  });
}
