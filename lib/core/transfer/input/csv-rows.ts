import { pipeline, Readable } from "node:stream";
import { CsvError, type Options, parse } from "csv-parse";
import { FileProblem } from "../problems";
import { countLineEnds, MAX_RECORD_LENGTH, recordTooLong } from "./lines";

export interface Row {
  cells: string[];
  line: number;
}

/** As many as a spreadsheet has. */
const MAX_COLUMNS = 16_384;
const QUOTE_FIX = 'Put the whole cell in quotes, and write each quote inside it twice ("").';

/** The rows from line `fromLine` on. Spaces around a cell go; those inside its quotes stay. */
export async function* readRows(
  chunks: AsyncIterable<string>,
  delimiter: string,
  fromLine: number,
): AsyncGenerator<Row> {
  let line = fromLine;
  // Lines are counted as rows are parsed, which runs ahead of their consumer, so that a failure knows its line.
  function toRow({ record: cells, raw }: { record: string[]; raw: string }): Row {
    const row = { cells, line };
    const multiline = cells.filter((cell) => countLineEnds(cell) > 0);
    // Stray quotes are allowed (5" nails), but two of them must not join the rows between them into one cell.
    if (multiline.some((cell) => !raw.includes(`"${cell.replaceAll('"', '""')}"`))) throw unclosedQuote(line);
    line += 1 + countLineEnds(multiline.join(" "));
    return row;
  }
  const parser = parse({
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    trim: true,
    raw: true,
    relax_quotes: true,
    relax_column_count: true,
    max_record_size: MAX_RECORD_LENGTH,
    // Empty cells do not count towards that size, so past this many the rest of the row is one cell, which does.
    ignore_last_delimiters: MAX_COLUMNS + 1,
    // The library's types do not know that `raw` changes what a record is.
    on_record: toRow as unknown as Options["on_record"],
  });
  try {
    yield* pipeline(Readable.from(dropLines(chunks, fromLine - 1)), parser, () => {});
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code === "CSV_MAX_RECORD_SIZE") throw recordTooLong(line);
    if (error.code === "CSV_QUOTE_NOT_CLOSED") throw unclosedQuote(line);
    throw new FileProblem(`A quote in this row is out of place. ${QUOTE_FIX}`, line);
  }
}

function unclosedQuote(line: number): FileProblem {
  return new FileProblem(`A quote that opens in this row is never closed. ${QUOTE_FIX}`, line);
}

/** Titles above a table are not CSV, so the parser must not see them. */
async function* dropLines(chunks: AsyncIterable<string>, count: number): AsyncGenerator<string> {
  const preamble = new RegExp(`^(?:[^\\r\\n]*(?:\\r\\n|\\r(?=[^\\n])|\\n)){${count}}`);
  let start: string | undefined = "";
  for await (const chunk of chunks) {
    if (start === undefined) {
      yield chunk;
      continue;
    }
    start += chunk;
    if (!preamble.test(start)) continue;
    yield start.replace(preamble, "");
    start = undefined;
  }
}
