import type { ImportFormat } from "@/lib/contract/schemas/transfer";
import type { TextSource } from "../input/decode";
import { LINE_END } from "../input/lines";
import { FileProblem } from "../problems";
import { findHeader, looksTabular } from "./csv-header";
import { FRONT_MATTER } from "./markdown";
import { MARKDOWN_EXPORT_MARK } from "./markdown-export";

const JSON_START = /^(\{|\[\s*([{["\]]|\/\/|$)|\[\s*-?[\d.]+\s*(,|\]\s*$))/;
const HEADING = /^ {0,3}#{1,6}\s+\S/;

/**
 * The kind of file, from its contents. Which product's JSON it is shows later, in its first record.
 * Anything can be read as lines of text, so there alone the name counts: a broken .json must not import as prose.
 */
export function detectFormat({ head, name }: TextSource): ImportFormat {
  const lines = head.split(LINE_END).map((text) => text.trim());
  const filled = lines.filter((text) => text !== "");
  const isTableName = /\.[ct]sv$/i.test(name);
  const content = filled.filter(
    (text, index) => !(text.startsWith("//") || (index === 0 && /^```\w*$/.test(text))),
  );

  if (filled[0] === MARKDOWN_EXPORT_MARK || FRONT_MATTER.test(head)) return "markdown";
  if (JSON_START.test(content.join("\n")) && !lines.includes("§")) return "json";
  if (/^<(!doctype|html|\?xml)/i.test(filled[0] ?? "")) {
    throw new FileProblem(
      "This is a web page or XML, perhaps a failed download. Import JSON, CSV, Markdown or text.",
    );
  }
  const header = findHeader(head, isTableName);
  const above = lines.slice(0, header?.line).filter((text) => text !== "");
  const isQuotedTable =
    above.slice(1).some((text) => text.startsWith("```")) || above.at(-1)?.startsWith("|");
  if (header && !isQuotedTable && !above.includes("§")) return "csv";
  if (lines.includes("§")) return "hermes";

  const records = content.filter((text) => text.startsWith('{"')).length;
  if (records > 0 && records >= content.length / 2) return "json";
  if (isTableName) return "csv";
  if (lines.some((text) => HEADING.test(text)) || /(^|\/)memory\/[^/]+\.md$/i.test(name)) return "markdown";
  // With one entry, Hermes's files have no separator to be known by.
  if (/(^|\/)(MEMORY|USER)\.md$/.test(name) && !filled.some((text) => /^[-*] /.test(text))) return "hermes";
  if (/\.(jsonl?|ndjson|af)$/i.test(name)) return "json";
  return looksTabular(head) ? "csv" : "text";
}
