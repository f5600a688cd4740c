import { readFile } from "node:fs/promises";
import type { ZodType } from "zod";
import { CairnError } from "@/lib/contract/errors";
import { CheckInput } from "@/lib/contract/schemas/check";

// Labelled sets often carry more, such as a category or an answer.
const CheckLine = CheckInput.strip();

export function readChecks(file: string): Promise<CheckInput[]> {
  return readLines(file, CheckLine);
}

/** The checks or questions in a JSON Lines file. A bad line stops the whole file. */
export async function readLines<Line>(file: string, schema: ZodType<Line>): Promise<Line[]> {
  const text = await readFile(file, "utf8").catch((cause: NodeJS.ErrnoException) => {
    throw new CairnError("invalid_input", `Cannot read ${file} (${cause.code}). Check the path.`);
  });
  const checks = text
    .split("\n")
    .flatMap((line, index) =>
      line.trim() === "" ? [] : [readLine(line.trim(), `${file}, line ${index + 1}`, schema)],
    );
  if (checks.length === 0) throw new CairnError("invalid_input", `${file} holds no checks.`);
  return checks;
}

function readLine<Line>(line: string, place: string, schema: ZodType<Line>): Line {
  const refuse = (problem: string): CairnError =>
    new CairnError(
      "invalid_input",
      `${place}: ${problem}. Write each check as {"query": "...", "expected": ["key"]}.`,
    );
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    throw refuse("not JSON");
  }
  const { data, error, success } = schema.safeParse(json);
  if (success) return data;
  throw refuse(
    error.issues.map((issue) => `${issue.path.join(".") || "check"}: ${issue.message}`).join("; "),
  );
}
