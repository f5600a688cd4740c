import { type Row, readRows } from "../input/csv-rows";
import type { TextSource } from "../input/decode";
import { LINE_END } from "../input/lines";
import type { Fields, Item } from "../items";
import { FileProblem, fieldProblem, quote } from "../problems";
import type { Reading } from "../reading";
import { unguardFormula } from "../values/formula-guard";
import { readChoice, readJsonCell } from "../values/scalars";
import { findHeader, findHeaderNaming, guessHeader } from "./csv-header";
import { fieldName, readColumns, targetsOf } from "./fields";
import { isMarkedDeleted } from "./forgetting";

const MAX_NAME_LENGTH = 1_000;
const ROWS_SAMPLED = 3;
/** An export writes every field, so there an empty cell is one that someone has cleared. */
const WHEN_CLEARED = new Map<string, unknown>([
  ...["summary", "description", "parent_key", "status", "document_id", "expires_at"].map(
    (name) => [name, null] as const,
  ),
  ["tags", []],
  ["metadata", {}],
]);

export async function* readCsv(source: TextSource, reading: Reading): AsyncGenerator<Item> {
  const { head } = source;
  const header =
    findHeaderNaming(head, [...reading.columns.chosen.keys()]) ?? findHeader(head, true) ?? guessHeader(head);
  if (!header) throw missingValueColumn(source.head.trimStart().split(LINE_END, 1)[0], 1);
  source.head.split(LINE_END, header.line - 1).forEach((text, index) => {
    if (!/^(sep=.|```\w*|[\s,;|]*)$/.test(text))
      reading.warn("A line above the column names was not read.", reading.place(index + 1));
  });

  const rows = readRows(source.chunks(), header.delimiter, header.line);
  let table: Table | undefined;
  for await (const row of rows) {
    if (!table) table = await readTable(row, rows, reading);
    else if (isTotals(table, row)) reading.skip("A row of totals was skipped.", reading.place(row.line));
    else if (!isFiller(row)) {
      const { names } = table;
      yield* reading.record<Item>(row.line, () => readRow(names, row, reading));
    }
  }
}

interface Table {
  names: string[];
  valueColumn: number;
}

/** A table with no column of texts is refused with a look at its first rows, so that one can be chosen. */
async function readTable(header: Row, below: AsyncIterable<Row>, { columns }: Reading): Promise<Table> {
  const names = header.cells.slice(0, header.cells.findLastIndex((cell) => cell !== "") + 1);
  const labels = names.map(labelOf);
  const targets = targetsOf(labels, columns);
  function note(cells: string[]): void {
    for (const [index, label] of labels.entries())
      columns.note(label, targets.get(label) ?? "extra", cells[index]);
  }
  note([]);

  const valueColumn = labels.findIndex((label) => targets.get(label) === "value");
  if (valueColumn === -1) {
    let sampled = 0;
    for await (const row of below) {
      note(row.cells);
      if (++sampled === ROWS_SAMPLED) break;
    }
    throw missingValueColumn(header.cells, header.line);
  }
  checkNames(
    names.filter((name) => name !== "" && columns.chosen.get(name) !== "skip"),
    header.line,
  );
  return { names, valueColumn };
}

function labelOf(name: string, index: number): string {
  return name || `column_${index + 1}`;
}

function missingValueColumn(found: unknown, line: number): FileProblem {
  const fix = 'Start with a row of column names, and call the column of texts "value".';
  return new FileProblem(`value: there is no such column (found ${quote(found)}). ${fix}`, line);
}

function checkNames(written: string[], line: number): void {
  const seen = new Set<string>();
  for (const name of written.map(fieldName)) {
    if (name.length > MAX_NAME_LENGTH)
      throw new FileProblem(`${quote(name)} is too long for a column's name. Shorten it.`, line);
    if (seen.has(name))
      throw new FileProblem(`${name}: two columns have this name. Rename or remove one.`, line);
    seen.add(name);
  }
}

function isFiller({ cells }: Row): boolean {
  return cells.every((cell) => cell === "") || (cells.length === 1 && cells[0] === "```");
}

/** Not the memory with the key `total`, whose value is one of the numbers. */
function isTotals({ valueColumn }: Table, { cells }: Row): boolean {
  const sums = cells.slice(1).filter((cell) => cell !== "");
  return (
    /^(grand )?totals?:?$/i.test(cells[0] ?? "") &&
    sums.length > 0 &&
    sums.every((cell) => /^[\d.,]+$/.test(cell)) &&
    (valueColumn === 0 || !cells[valueColumn])
  );
}

function readRow(names: string[], row: Row, reading: Reading): Item[] {
  const { record, kind } = toRecord(names, row);
  if (isMarkedDeleted(record, reading)) return [];
  return [
    { type: "memory", line: row.line, fields: { ...readColumns(record, reading), ...(kind && { kind }) } },
  ];
}

function toRecord(names: string[], { cells }: Row): { record: Fields; kind?: string } {
  const needed = names.length;
  if (cells.length < needed) {
    const fix = "Give the row every column, even if empty.";
    throw fieldProblem(
      names[cells.length] ?? "",
      `is missing: the row has ${cells.length} of ${needed} cells. ${fix}`,
    );
  }
  const stray = cells.slice(needed).find((cell) => cell !== "");
  if (stray)
    throw new FileProblem(
      `${quote(stray)} is in no column. Put quotes around a text that holds the separator.`,
    );

  // Only Cairn's export has this column. It says how to read the value, and that cells are guarded against formulas.
  const typeColumn = names.findIndex(
    (name, index) => cells[index] !== "" && fieldName(name) === "value_type",
  );
  const type = readChoice(cells[typeColumn]);
  const isExported = type === "text" || type === "json";
  const kindColumn = isExported ? names.findIndex((name) => fieldName(name) === "kind") : -1;
  const entries = names.flatMap((name, index): [string, unknown][] => {
    const cell = cells[index] ?? "";
    if (!isExported) return cell === "" ? [] : [[labelOf(name, index), cell]];
    const text = unguardFormula(cell);
    if (fieldName(name) === "value") return [[name, type === "json" ? readJsonCell(text, "value") : text]];
    if (index === typeColumn || index === kindColumn) return [];
    const value = text || WHEN_CLEARED.get(fieldName(name));
    return value === undefined ? [] : [[name, value]];
  });
  return { record: Object.fromEntries(entries), kind: cells[kindColumn]?.toLowerCase() };
}
