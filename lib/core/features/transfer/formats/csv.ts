import { type Row, readRows } from "../input/csv-rows";
import type { TextSource } from "../input/decode";
import { LINE_END } from "../input/lines";
import type { Fields, Item } from "../items";
import { FileProblem, fieldProblem, quote } from "../problems";
import type { Reading } from "../reading";
import { unguardFormula } from "../values/formula-guard";
import { readChoice, readJsonCell } from "../values/scalars";
import { findHeader } from "./csv-header";
import { fieldName, isValueAlias, readFields } from "./fields";

const MAX_NAME_LENGTH = 1_000;

export async function* readCsv(source: TextSource, reading: Reading): AsyncGenerator<Item> {
  const header = findHeader(source.head, true);
  if (!header) throw missingValueColumn(source.head.trimStart().split(LINE_END, 1)[0], 1);
  source.head.split(LINE_END, header.line - 1).forEach((text, index) => {
    if (!/^(sep=.|```\w*|[\s,;|]*)$/.test(text))
      reading.warn("A line above the column names was not read.", reading.place(index + 1));
  });

  let names: string[] | undefined;
  for await (const row of readRows(source.chunks(), header.delimiter, header.line)) {
    if (!names) names = readNames(row);
    else if (isTotals(names, row)) reading.skip("A row of totals was skipped.", reading.place(row.line));
    else if (!isFiller(row)) {
      const columns = names;
      yield* reading.record<Item>(row.line, () => [
        { type: "memory", line: row.line, fields: readFields(toRecord(columns, row), reading) },
      ]);
    }
  }
}

function missingValueColumn(found: unknown, line: number): FileProblem {
  const fix = 'Start with a row of column names, and call the column of texts "value".';
  return new FileProblem(`value: there is no such column (found ${quote(found)}). ${fix}`, line);
}

function readNames({ cells, line }: Row): string[] {
  const names = cells.filter((cell) => cell !== "").map(fieldName);
  if (!names.includes("value") && !names.some(isValueAlias)) throw missingValueColumn(cells, line);
  const seen = new Set<string>();
  for (const name of names) {
    if (name.length > MAX_NAME_LENGTH)
      throw new FileProblem(`${quote(name)} is too long for a column's name. Shorten it.`, line);
    if (seen.has(name))
      throw new FileProblem(`${name}: two columns have this name. Rename or remove one.`, line);
    seen.add(name);
  }
  return cells.slice(0, cells.findLastIndex((cell) => cell !== "") + 1);
}

function isFiller({ cells }: Row): boolean {
  return cells.every((cell) => cell === "") || (cells.length === 1 && cells[0] === "```");
}

/** Not the memory with the key `total`, whose value is one of the numbers. */
function isTotals(names: string[], { cells }: Row): boolean {
  const sums = cells
    .slice(1)
    .flatMap((cell, index) => (cell === "" ? [] : [{ cell, name: names[index + 1] ?? "" }]));
  return (
    /^(grand )?totals?:?$/i.test(cells[0] ?? "") &&
    sums.length > 0 &&
    sums.every(
      ({ cell, name }) => /^[\d.,]+$/.test(cell) && fieldName(name) !== "value" && !isValueAlias(name),
    )
  );
}

function toRecord(names: string[], { cells }: Row): Fields {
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
  const entries = names.flatMap((name, index): [string, unknown][] => {
    const cell = cells[index] ?? "";
    if (!isExported) return cell === "" ? [] : [[name || `column_${index + 1}`, cell]];
    const text = unguardFormula(cell);
    if (fieldName(name) === "value") return [[name, type === "json" ? readJsonCell(text, "value") : text]];
    return text === "" || index === typeColumn ? [] : [[name, text]];
  });
  return Object.fromEntries(entries);
}
