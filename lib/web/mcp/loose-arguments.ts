import { isPlainObject } from "@/lib/contract/json";
import type { JsonSchema } from "./json-schema";

/** Parses JSON that arrived inside a string. It may throw, to refuse text that it cannot keep exactly. */
export type ParseJson = (text: string) => unknown;

/**
 * Rewrites what models and clients commonly send for what the schema asks: "5" for 5, JSON in a string, one
 * item for a list, null for absent. Anything with two readings is left for validation to refuse.
 */
export function tighten(value: unknown, schema: JsonSchema, parse: ParseJson, field = ""): unknown {
  const options = alternatives(schema);
  const exact = options.find((option) => hasType(value, option.type));
  const wanted = exact ?? onlyChoice(options);
  if (!wanted || value === null) return value;

  switch (wanted.type) {
    case "object":
      return toObject(value, wanted, parse);
    case "array":
      return toList(value, wanted.items ?? {}, parse, field);
    case "integer":
    case "number":
      return typeof value === "string" && /^-?\d{1,15}(\.\d+)?$/.test(value.trim()) ? Number(value) : value;
    case "boolean":
      return BOOLEANS.get(String(value).trim().toLowerCase()) ?? value;
    case "string":
      if (Number.isSafeInteger(value)) return String(value);
      return typeof value === "string" ? (findAlike(value, wanted.enum ?? []) ?? value) : value;
    default:
      return value;
  }
}

const MAX_FIELDS = 100;

const BOOLEANS = new Map([
  ["true", true],
  ["false", false],
  ["1", true],
  ["0", false],
]);

function toObject(value: unknown, schema: JsonSchema, parse: ParseJson): unknown {
  const object = unquote(value, "{", parse);
  const { properties, required = [] } = schema;
  if (!isPlainObject(object) || !properties) return object;

  const names = Object.keys(properties);
  // Validation refuses it anyway, and matching each of a million names would be slow.
  if (Object.keys(object).length > MAX_FIELDS) return object;
  const entries = Object.entries(object).flatMap(([sent, item]): [string, unknown][] => {
    const alike = findAlike(sent, names);
    const name = alike !== undefined && !Object.hasOwn(object, alike) ? alike : sent;
    const property = names.includes(name) ? properties[name] : undefined;
    if (!property) return [[name, item]];
    if (!required.includes(name) && meansAbsent(item, property)) return [];
    return [[name, tighten(item, property, parse, name)]];
  });
  return Object.fromEntries(entries);
}

function toList(value: unknown, items: JsonSchema, parse: ParseJson, field: string): unknown {
  const list = unquote(value, "[", parse);
  if (Array.isArray(list)) return list.map((item) => tighten(item, items, parse));
  if (typeof list !== "string") return [tighten(list, items, parse)];
  // A list that failed to parse must be refused, not stored as one odd item.
  if (list.trimStart().startsWith("[")) return list;
  if (list.trim() === "") return [];

  // Commas separate tags, as they do in a query string. In a key they are ordinary characters.
  const isSeparated = items.enum !== undefined || /(^|_)tags(_|$)/.test(field);
  const parts = isSeparated
    ? list
        .split(",")
        .map((part) => part.trim())
        .filter(Boolean)
    : [list];
  return parts.map((part) => tighten(part, items, parse));
}

function unquote(value: unknown, opening: string, parse: ParseJson): unknown {
  if (typeof value !== "string" || !value.trimStart().startsWith(opening)) return value;
  try {
    return parse(value);
  } catch {
    return value;
  }
}

function meansAbsent(value: unknown, schema: JsonSchema): boolean {
  const options = alternatives(schema);
  if (value === null) return !options.some((option) => hasType(null, option.type));
  // An empty list is a filter that matches nothing; dropping it would widen the call.
  return value === "" && !options.some((option) => takesFreeText(option) || option.type === "array");
}

function takesFreeText({ type, format, enum: choices }: JsonSchema): boolean {
  return type === undefined || (type === "string" && !format && !choices);
}

/** The one candidate that differs from `text` only in case and separators. */
function findAlike(text: string, candidates: readonly unknown[]): string | undefined {
  const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");
  const wanted = candidates.length > 0 && plain(text);
  const alike = candidates.filter(
    (name): name is string => typeof name === "string" && plain(name) === wanted,
  );
  return alike.length === 1 ? alike[0] : undefined;
}

function alternatives(schema: JsonSchema): JsonSchema[] {
  if (schema.anyOf) return schema.anyOf.flatMap(alternatives);
  return Array.isArray(schema.type) ? schema.type.map((type) => ({ ...schema, type })) : [schema];
}

function onlyChoice(options: JsonSchema[]): JsonSchema | undefined {
  const choices = options.filter((option) => option.type !== "null");
  return choices.length === 1 ? choices[0] : undefined;
}

function hasType(value: unknown, type: JsonSchema["type"]): boolean {
  if (type === undefined) return true;
  if (value === null) return type === "null";
  if (Array.isArray(value)) return type === "array";
  return typeof value === (type === "integer" ? "number" : type);
}
