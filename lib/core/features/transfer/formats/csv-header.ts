import { parse } from "csv-parse/sync";
import { LINE_END } from "../input/lines";
import { fieldName, isKnownField, isValueAlias } from "./fields";

export interface Header {
  line: number;
  delimiter: string;
}

const DELIMITERS = [",", ";", "\t", "|"];
const MAX_TITLE_LINES = 30;

/** The row of column names, which may stand below a title. `isExpected`: the file is said to be a table. */
export function findHeader(head: string, isExpected: boolean): Header | undefined {
  const lines = head.split(LINE_END, MAX_TITLE_LINES);
  const firstFilled = lines.findIndex((text) => text.trim() !== "" && !text.startsWith("```"));
  // "Compare on cost, value, and support." is a sentence.
  const isProse = ({ line, names }: Header & { names: string[] }): boolean =>
    /[.!]$/.test(names.at(-1) ?? "") ||
    names.some((name) => /^(and|or|[-*]) /.test(name)) ||
    lines.slice(0, line - 1).some((text) => /^#{2,6} /.test(text));
  const candidates = candidatesIn(lines).filter((candidate) => isExpected || !isProse(candidate));
  const isAlone = ({ line }: Header): boolean =>
    (isExpected || line === firstFilled + 1) &&
    !DELIMITERS.some((delimiter) => lines[line - 1]?.includes(delimiter));
  const hasValue = (names: string[]): boolean =>
    names.some((name) => fieldName(name) === "value") ||
    (names.some(isValueAlias) && (isExpected || names.some(isKnownField)));

  return (
    candidates.find(({ names }) => names.length > 1 && hasValue(names)) ??
    // A table that lacks its value column is still a table, and should be refused as one.
    candidates.find(({ names }) => names.filter(isKnownField).length > 1) ??
    candidates.find((candidate) => hasValue(candidate.names) && isAlone(candidate))
  );
}

function candidatesIn(lines: string[]): (Header & { names: string[] })[] {
  return lines.flatMap((text, index) =>
    DELIMITERS.map((delimiter) => ({ line: index + 1, delimiter, names: split(text, delimiter) })),
  );
}

/** The row that has the most of these names, if any has one. */
export function findHeaderNaming(head: string, wanted: string[]): Header | undefined {
  const found = candidatesIn(head.split(LINE_END, MAX_TITLE_LINES))
    .map((candidate) => ({
      ...candidate,
      count: wanted.filter((name) => candidate.names.includes(name)).length,
    }))
    .filter(({ count }) => count > 0);
  return found.sort((a, b) => b.count - a.count || b.names.length - a.names.length)[0];
}

/** For a table whose names say nothing: the first full row of the commonest shape, as titles have fewer cells. */
export function guessHeader(head: string): Header | undefined {
  const filled = candidatesIn(head.split(LINE_END, MAX_TITLE_LINES)).filter(({ names }) =>
    names.some(Boolean),
  );
  const rows = filled.filter(({ names }) => names.filter(Boolean).length > 1);
  const shapeOf = ({ delimiter, names }: (typeof rows)[number]): string => delimiter + names.length;
  const rowsLike = (row: (typeof rows)[number]): number =>
    rows.filter((other) => shapeOf(other) === shapeOf(row)).length;
  const [commonest] = rows.toSorted((a, b) => rowsLike(b) - rowsLike(a));
  const lineCount = new Set(filled.map(({ line }) => line)).size;
  return commonest && 2 * rowsLike(commonest) >= lineCount ? commonest : filled[0];
}

/** Several lines with the same number of bare separators: columns, not sentences. */
export function looksTabular(head: string): boolean {
  const lines = head.split(LINE_END, 10).filter((text) => text.trim() !== "");
  return DELIMITERS.some((delimiter) => {
    const widths = new Set(lines.map((text) => split(text, delimiter).length));
    const isHeaderLike = split(lines[0] ?? "", delimiter).every((name) =>
      /^[\p{L}_][\p{L}\d_]*$/u.test(name),
    );
    return (
      lines.length > 1 && widths.size === 1 && !widths.has(1) && isHeaderLike && !lines[0]?.includes(" ")
    );
  });
}

function split(text: string, delimiter: string): string[] {
  try {
    return parse(text, { delimiter, trim: true, relax_quotes: true })[0] ?? [];
  } catch {
    return [text]; // Not a row of names, then.
  }
}
