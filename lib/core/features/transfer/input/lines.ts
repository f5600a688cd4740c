import { FileProblem } from "../problems";

/** One record must fit in memory. A chat or a memory with its history is far smaller than this. */
export const MAX_RECORD_LENGTH = 64 * 1024 * 1024;

export const LINE_END = /\r\n|\r|\n/;

export interface Line {
  text: string;
  line: number;
}

export function countLineEnds(text: string): number {
  return text.match(/\r\n|\r|\n/g)?.length ?? 0;
}

export function recordTooLong(line: number): FileProblem {
  return new FileProblem(
    "The record that starts here is over 64 MiB, or is never closed. Close or split it.",
    line,
  );
}

export async function* readLines(
  chunks: AsyncIterable<string>,
  maxLength = MAX_RECORD_LENGTH,
): AsyncGenerator<Line> {
  let line = 1;
  let rest = "";
  let endedInReturn = false;
  for await (const chunk of chunks) {
    if (chunk === "") continue;
    const parts = (endedInReturn && chunk.startsWith("\n") ? chunk.slice(1) : chunk).split(LINE_END);
    endedInReturn = chunk.endsWith("\r");
    parts[0] = rest + parts[0];
    rest = parts.pop() ?? "";
    for (const text of parts) yield { text, line: line++ };
    if (rest.length > maxLength) throw recordTooLong(line);
  }
  if (rest !== "") yield { text: rest, line };
}
