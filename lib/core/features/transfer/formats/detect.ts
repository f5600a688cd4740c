import { MARKDOWN_NAME } from "@/lib/contract/import-files";
import type { ImportFormat } from "@/lib/contract/schemas/transfer";
import type { TextSource } from "../input/decode";
import { LINE_END } from "../input/lines";
import { FileProblem } from "../problems";
import { findHeader, looksTabular } from "./csv-header";
import { FRONT_MATTER } from "./front-matter";
import { MARKDOWN_EXPORT_MARK } from "./markdown-export";

const JSON_START =
  /^(\{(?!\{)|\[(?!\[[^\]\n"{]{0,200}\p{L}[^\]\n]{0,200}\]\])\s*([{["\]]|\/\/|$)|\[\s*-?[\d.]+\s*(,|\]\s*$)|"[{[]+\s*\\)/u;
const HEADING = /^ {0,3}#{1,6}\s+\S/;
const WIKI_LINK = /\[\[\p{L}[^[\]]{0,200}\]\]/u;
const HERMES_NAME = /(^|\/)(MEMORY|USER)( ?\(\d+\))?\.md$/i;

/**
 * The kind of file, from its name and its contents. Which product's JSON it is shows later, in its first record.
 * Markdown can hold anything, so there the name settles it. Nor must a broken .json import as prose.
 */
export function detectFormat({ head, name }: TextSource): ImportFormat {
  const lines = head.split(LINE_END).map((text) => text.trim());
  const filled = lines.filter((text) => text !== "");
  const isTableName = /\.[ct]sv$/i.test(name);
  const content = filled.filter(
    (text, index) => !(text.startsWith("//") || (index === 0 && /^```\w*$/.test(text))),
  );

  if (MARKDOWN_NAME.test(name)) return isHermes(name, filled) ? "hermes" : "markdown";
  if (/\.(ya?ml|toml|xml|html?)$/i.test(name))
    throw new FileProblem("This kind of file cannot be read. Import JSON, CSV, Markdown or text.");
  if (filled[0] === MARKDOWN_EXPORT_MARK) return "markdown";
  if (FRONT_MATTER.test(head)) {
    // Without its closing line, it may as well be a whole export in YAML.
    if (filled.includes("---", 1) || head.length > 32 * 1024) return "markdown";
    throw new FileProblem('The front matter is never closed. Add a line with "---" after it.', 1);
  }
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
  if (lines.some((text) => HEADING.test(text))) return "markdown";
  if (/\.(jsonl?|ndjson|af)$/i.test(name)) return "json";
  if (name === "" && WIKI_LINK.test(head)) return "markdown";
  return looksTabular(head) ? "csv" : "text";
}

function isHermes(name: string, filled: string[]): boolean {
  if (!HERMES_NAME.test(name)) return false;
  if (filled.includes("§")) return true;
  // With one entry, its files have no separator to be known by.
  const isMarkup = (text: string): boolean => HEADING.test(text) || /^([-*] |---$|<!--)/.test(text);
  return /(MEMORY|USER)[^/]*$/.test(name) && !/(^|\/)memory\/[^/]+$/i.test(name) && !filled.some(isMarkup);
}
