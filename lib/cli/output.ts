import Table from "cli-table3";
import type { Command } from "commander";
import { CairnError } from "@/lib/contract/errors";

type Cell = string | number | boolean | null | undefined;

const NO_BORDERS = Object.fromEntries(
  "top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid middle"
    .split(" ")
    .map((part) => [part, ""]),
);

function wantsJson(command: Command): boolean {
  return command.optsWithGlobals().json === true;
}

/** Prints `data` as JSON under --json, and otherwise what `forPeople` makes of it. */
export function print<T>(command: Command, data: T, forPeople: (data: T) => string): void {
  process.stdout.write(`${wantsJson(command) ? JSON.stringify(data, null, 2) : inert(forPeople(data))}\n`);
}

/** One line on standard error. Under --json, the error is also the command's output. */
export function printFailure(command: Command, error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  if (wantsJson(command)) {
    print(command, error instanceof CairnError ? error : { error: message, code: "failed" }, String);
  }
  process.stderr.write(`cairn: ${inert(message)}\n`);
}

/** Stored text must not drive the terminal, so control characters other than tab and newline are replaced. */
export function inert(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(/[^\P{Cc}\t\n]/gu, "\uFFFD");
}

/** Aligned columns, one line to a row. Text past `maxCell` characters is cut. */
export function table(head: string[], rows: Cell[][], maxCell = 80): string {
  const layout = new Table({
    head: head.map((name) => name.toUpperCase()),
    chars: NO_BORDERS,
    style: { head: [], border: [], "padding-left": 0, "padding-right": 2 },
  });
  for (const row of rows) layout.push(row.map((cell) => oneLine(String(cell ?? ""), maxCell)));
  return layout.toString().replace(/ +$/gm, "");
}

export function oneLine(text: string, maxLength: number): string {
  const characters = [...inert(text.replace(/\s+/g, " ").slice(0, 2 * maxLength + 2))];
  return characters.length > maxLength
    ? `${characters.slice(0, maxLength - 1).join("")}…`
    : characters.join("");
}

export function valueText(value: unknown, indent?: number): string {
  return typeof value === "string" ? value : JSON.stringify(value, null, indent);
}
