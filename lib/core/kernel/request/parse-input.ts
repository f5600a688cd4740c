import { z } from "zod";
import { CairnError } from "@/lib/contract/errors";
import { isPlainObject, repairText } from "@/lib/contract/json";
import type { Limits } from "../settings/settings";
import { findLongList } from "./list-limits";

const MAX_LISTED = 5;
// A value sits a few levels inside its request, as in `memories[0].value`.
const ENVELOPE_DEPTH = 6;

function nameOf(path: readonly PropertyKey[]): string {
  return z.core.toDotPath(path.slice(0, 8)).slice(0, 200) || "The input";
}

/** A copy that Postgres can store, and the fields in which text had to be repaired. */
export function repairInput(
  input: unknown,
  { nesting, valueBytes }: Pick<Limits, "nesting" | "valueBytes">,
): { input: unknown; warnings: string[] } {
  let visited = 0;
  // Each item of a value takes a byte or more, so one with millions is refused before it has all been copied.
  let within: { depth: number; until: number } | undefined;
  const repaired = new Set<string>();
  const path: PropertyKey[] = [];
  const refuse = (problem: string): CairnError =>
    new CairnError("invalid_input", `${nameOf(path)} ${problem}.`);

  function text(sent: string): string {
    const clean = repairText(sent);
    if (clean !== sent && repaired.size < MAX_LISTED) repaired.add(nameOf(path));
    return clean;
  }

  function child(key: PropertyKey, value: unknown): unknown {
    path.push(key);
    if (!within && (key === "value" || key === "metadata"))
      within = { depth: path.length, until: visited + valueBytes };
    if (within && ++visited > within.until) {
      const field = nameOf(path.slice(0, within.depth));
      throw new CairnError(
        "too_large",
        `${field} is larger than the limit of ${valueBytes} bytes. Split it up.`,
      );
    }
    const clean = visit(value);
    if (within?.depth === path.length) within = undefined;
    path.pop();
    return clean;
  }

  function visit(value: unknown): unknown {
    if (typeof value === "string") return text(value);
    if (typeof value === "number" && !Number.isFinite(value)) throw refuse("must be a finite number");
    if (value === null || value === undefined || typeof value === "number" || typeof value === "boolean")
      return value;
    if (value instanceof Date) return value.toJSON();
    if (path.length > nesting + ENVELOPE_DEPTH)
      throw refuse(`is nested more than ${nesting} levels deep. Flatten it`);
    if (Array.isArray(value)) return Array.from(value, (item, index) => child(index, item) ?? null);
    if (!isPlainObject(value))
      throw refuse("must be JSON: text, a number, a boolean, null, a list or a plain object");

    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    const clean = Object.fromEntries(entries.map(([key, item]) => [text(key), child(repairText(key), item)]));
    if (Object.keys(clean).length < entries.length)
      throw refuse("has keys that differ only in a NUL or half a character. Rename one");
    return clean;
  }

  const clean = visit(input);
  const warnings = [...repaired].map(
    (name) => `${name} held a NUL or half a character, which was replaced with U+FFFD.`,
  );
  return { input: clean, warnings };
}

function describe(issue: z.core.$ZodIssue, schema: z.ZodType): string {
  const field = nameOf(issue.path);
  if (issue.code === "unrecognized_keys") {
    const unknown = issue.keys.slice(0, MAX_LISTED).map((key) => JSON.stringify(key.slice(0, 80)));
    const known = issue.path.length === 0 && schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
    const fix = known.length > 0 ? `The fields are ${known.join(", ")}` : "Remove it, or put it in metadata";
    return `${field} has the unknown field ${unknown.join(", ")}. ${fix}`;
  }
  if (
    issue.input === undefined &&
    issue.code !== "invalid_value" &&
    issue.path.length > 0 &&
    issue.code !== "custom"
  ) {
    return `${field} is required`;
  }
  return /^[a-z]/.test(issue.message) ? `${field} ${issue.message}` : `${field}: ${issue.message}`;
}

/** Parses, or throws `invalid_input` naming each field at fault. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const long = findLongList(schema, input);
  if (long) {
    const field = nameOf(long.path);
    throw new CairnError("invalid_input", `${field} has more than ${long.limit} items. Send fewer.`, {
      fields: [field],
    });
  }
  const parsed = schema.safeParse(input, { reportInput: true });
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.slice(0, MAX_LISTED);
  const message = issues.map((issue) => `${describe(issue, schema).replace(/\.$/, "")}.`).join(" ");
  throw new CairnError("invalid_input", message, {
    fields: issues.map((issue) => z.core.toDotPath(issue.path).slice(0, 200)),
  });
}

const MAX_LABEL = 512;

export function checkLabel(name: string, label: string | undefined): string | undefined {
  if (label !== undefined && label.length > MAX_LABEL) {
    throw new CairnError("invalid_input", `The ${name} is longer than ${MAX_LABEL} characters. Shorten it.`);
  }
  return label ? repairText(label) : undefined;
}
