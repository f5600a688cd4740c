import { pipeline, Readable } from "node:stream";
import { CsvError, type Info, type Options, parse } from "csv-parse";
import { breathe } from "../breathe";
import { FileProblem } from "../problems";
import { countLineEnds, MAX_RECORD_LENGTH, recordTooLong } from "./lines";

export interface Row {
  cells: string[];
  line: number;
}

/** As many as a spreadsheet has. */
const MAX_COLUMNS = 16_384;
/** The parser is slow on rows of uneven length, and holds the event loop for all that it is given at once. */
const PIECE_BYTES = 2_048;
const QUOTE_FIX = 'Put the whole cell in quotes, and write each quote inside it twice ("").';

/** The rows from line `fromLine` on. Spaces around a cell go; those inside its quotes stay. */
export async function* readRows(
  chunks: AsyncIterable<string>,
  delimiter: string,
  fromLine: number,
): AsyncGenerator<Row> {
  let lineAmongRows = fromLine;
  // Lines are counted as rows are parsed, which runs ahead of their consumer, so that a failure knows its line.
  function toRow({ record: cells, raw }: { record: string[]; raw: string }, { empty_lines }: Info): Row {
    const line = lineAmongRows + empty_lines;
    const multiline = cells.filter((cell) => countLineEnds(cell) > 0);
    // Stray quotes are allowed (5" nails), but two of them must not join the rows between them into one cell.
    let from = 0;
    for (const cell of multiline) {
      from = raw.indexOf(`"${cell.replaceAll('"', '""')}"`, from) + 1;
      if (from === 0) throw unclosedQuote(line);
    }
    lineAmongRows += 1 + countLineEnds(multiline.join(" "));
    return { cells, line };
  }
  const parser = parse({
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    trim: true,
    raw: true,
    relax_quotes: true,
    relax_column_count: true,
    skip_empty_lines: true,
    max_record_size: MAX_RECORD_LENGTH,
    // Empty cells do not count towards that size, so past this many the rest of the row is one cell, which does.
    ignore_last_delimiters: MAX_COLUMNS + 1,
    // The library's types do not know that `raw` changes what a record is.
    on_record: toRow as unknown as Options["on_record"],
  });
  try {
    yield* pipeline(Readable.from(inSmallPieces(dropLines(chunks, fromLine - 1))), parser, () => {});
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const line = lineAmongRows + parser.info.empty_lines;
    if (error.code === "CSV_MAX_RECORD_SIZE") throw recordTooLong(line);
    if (error.code === "CSV_QUOTE_NOT_CLOSED") throw unclosedQuote(line);
    throw new FileProblem(`A quote in this row is out of place. ${QUOTE_FIX}`, line);
  }
}

function unclosedQuote(line: number): FileProblem {
  return new FileProblem(`A quote that opens in this row is never closed. ${QUOTE_FIX}`, line);
}

async function* inSmallPieces(chunks: AsyncIterable<string>): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    const bytes = Buffer.from(chunk);
    for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
      await breathe();
      yield bytes.subarray(start, start + PIECE_BYTES);
    }
  }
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
