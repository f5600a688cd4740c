import { type ParseErrorCode, printParseErrorCode, visit } from "jsonc-parser";
import { isExactNumber } from "@/lib/contract/json";

export interface JsonProblem {
  from: number;
  to: number;
  /** Both count from 1. */
  line: number;
  column: number;
  message: string;
}

/** "CommaExpected" becomes "comma expected". */
function inWords(code: ParseErrorCode): string {
  return printParseErrorCode(code)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
}

/** The first thing that keeps `text` from being stored exactly as JSON, and where it is. */
export function findJsonProblem(text: string): JsonProblem | undefined {
  let first: JsonProblem | undefined;
  const keysByDepth: Set<string>[] = [];

  function report(message: string, from: number, length: number, line: number, column: number): void {
    first ??= { from, to: from + length, line: line + 1, column: column + 1, message };
  }

  try {
    visit(
      text,
      {
        onError: (code, ...place) => report(inWords(code), ...place),
        onObjectBegin: () => void keysByDepth.push(new Set()),
        onObjectEnd: () => void keysByDepth.pop(),
        onObjectProperty: (key, from, length, line, column) => {
          if (keysByDepth.at(-1)?.has(key))
            report(
              "this key appears twice, and only its last value would be kept",
              from,
              length,
              line,
              column,
            );
          keysByDepth.at(-1)?.add(key);
        },
        onLiteralValue: (value, from, length, line, column) => {
          if (typeof value !== "number" || isExactNumber(text.slice(from, from + length))) return;
          report("this number cannot be kept exactly, so put it in quotes", from, length, line, column);
        },
      },
      { disallowComments: true },
    );
  } catch {
    // The parser recurses, so only endless nesting gets here.
    report("this is nested too deeply", 0, 0, 0, 0);
  }
  return first;
}
