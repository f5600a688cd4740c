import { CairnError } from "@/lib/contract/errors";
import { parseJson } from "@/lib/contract/json";
import { normalize } from "@/lib/core/kernel/text/normalize";
import { fieldProblem, quote } from "../problems";

const TRUE_WORDS = new Set(["true", "yes", "y", "1", "wahr", "vrai", "verdadero"]);
const FALSE_WORDS = new Set(["false", "no", "n", "0", "falsch", "faux", "falso"]);

export function readBoolean(value: unknown, field: string): boolean {
  const word = typeof value === "object" ? "" : String(value).trim().toLowerCase();
  if (TRUE_WORDS.has(word)) return true;
  if (FALSE_WORDS.has(word)) return false;
  throw fieldProblem(
    field,
    `${quote(value)} is neither true nor false. Write one of those, or leave it empty.`,
  );
}

/** Takes 70, 70.0, 70,0 and 7.0E+01. Refuses 1.000 and 1,000, which are one or a thousand by country. */
export function readInteger(value: unknown, field: string): number {
  const text = typeof value === "object" ? "" : normalize(String(value), "NFKC").trim();
  if (/^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(text)) {
    throw fieldProblem(
      field,
      `${quote(value)} could be thousands or a fraction. Write a whole number in digits only.`,
    );
  }
  const number = /^[+-]?\d+([.,]\d+)?(e[+-]?\d+)?$/i.test(text) ? Number(text.replace(",", ".")) : Number.NaN;
  if (Number.isSafeInteger(number)) return number;
  throw fieldProblem(field, `${quote(value)} is not a whole number. Write one in digits, or leave it empty.`);
}

/** A list, a JSON or Python list in a cell, or words between commas, semicolons or bars. */
export function readTags(value: unknown, field: string): unknown {
  if (typeof value !== "string") return value;
  if (/^\s*\[\s*["\]]/.test(value)) return readJsonCell(value, field);
  if (/^\s*\['.*'\]\s*$/.test(value)) return [...value.matchAll(/'([^']*)'/g)].map((match) => match[1]);
  return value
    .split(/[,;|]/)
    .map((tag) => tag.trim())
    .filter((tag) => tag !== "");
}

export function readJsonCell(value: unknown, field: string): unknown {
  if (typeof value !== "string") return value;
  try {
    return parseJson(value);
  } catch (error) {
    throw error instanceof CairnError ? fieldProblem(field, error.message) : error;
  }
}

/** `Long-term` and `LONGTERM` are `longterm`. */
export function readChoice(value: unknown): unknown {
  return typeof value === "string" ? value.toLowerCase().replace(/[\s_-]/g, "") : value;
}

/** Ids are often numbers in other people's files. */
export function readName(value: unknown): unknown {
  return typeof value === "number" ? String(value) : value;
}
