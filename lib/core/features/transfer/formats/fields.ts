import { isPlainObject } from "@/lib/contract/json";
import type { Fields } from "../items";
import { FileProblem, fieldProblem, quote } from "../problems";
import type { Reading } from "../reading";
import { readBoolean, readChoice, readInteger, readJsonCell, readName, readTags } from "../values/scalars";
import { readTime } from "../values/times";

type FieldReader = (value: unknown, field: string, reading: Reading) => unknown;

const asIs: FieldReader = (value) => value;

const READERS = new Map<string, FieldReader>(
  (
    [
      [asIs, ["value", "summary", "description"]],
      [readName, ["key", "parent_key", "document_id", "run_id", "source_task_id"]],
      [readChoice, ["tier", "memory_type", "status", "retention_policy"]],
      [readInteger, ["priority", "ttl_ms", "access_count"]],
      [readBoolean, ["is_archived", "is_locked", "is_sensitive"]],
      [readTime, ["memory_at", "expires_at", "created_at", "updated_at", "last_accessed_at"]],
      [readTags, ["tags"]],
      [readJsonCell, ["metadata"]],
    ] satisfies [FieldReader, string[]][]
  ).flatMap(([reader, names]) => names.map((name): [string, FieldReader] => [name, reader])),
);

/** Other names for a field, used only when the record lacks the field itself. */
const ALIASES: Record<string, string[]> = {
  value: ["content", "text", "memory", "fact"],
  tags: ["tag"],
  is_archived: ["archived"],
  is_locked: ["locked"],
  is_sensitive: ["sensitive"],
};

/** Null clears these. For the rest it means that nothing was given. */
const NULLABLE = new Set([
  "value",
  "summary",
  "description",
  "parent_key",
  "status",
  "document_id",
  "expires_at",
]);

/** `Memory At`, `memory-at` and `memoryAt` are all `memory_at`. */
export function fieldName(written: string): string {
  if (READERS.has(written)) return written;
  const words = written.trim().replace(/([a-z])([A-Z])/g, "$1_$2");
  return words.toLowerCase().replace(/[\s-]+/g, "_");
}

export function isKnownField(written: string): boolean {
  return READERS.has(fieldName(written));
}

export function isValueAlias(written: string): boolean {
  return ALIASES.value?.includes(fieldName(written)) ?? false;
}

/** A record of the plain format, however its fields are spelled. Fields that have no place go into metadata. */
export function readFields(record: Fields, reading: Reading): Fields {
  const present = new Set(Object.keys(record).map(fieldName));
  const fields: Fields = {};
  const extras: [string, unknown][] = [];
  for (const [written, value] of Object.entries(record)) {
    const name = resolveAlias(fieldName(written), present, reading);
    const read = READERS.get(name);
    if (!read) {
      if (value !== null) extras.push([written, value]);
    } else if (name in fields) {
      throw fieldProblem(name, "is given twice. Remove one.");
    } else if (value !== null) {
      fields[name] = read(value, name, reading);
    } else if (NULLABLE.has(name)) {
      fields[name] = null;
    }
  }
  if (!("value" in fields)) {
    const found = Object.keys(record).slice(0, 8).map(quote).join(", ") || "no fields";
    throw new FileProblem(`value: is missing (the record has ${found}). Put the memory's text in "value".`);
  }
  warnOfExtras(
    extras.map(([name]) => name),
    reading,
  );
  if (fields.created_at && !fields.memory_at) fields.memory_at = fields.created_at;
  if (extras.length > 0) fields.metadata = withExtras(fields.metadata, Object.fromEntries(extras));
  return fields;
}

function resolveAlias(name: string, present: Set<string>, reading: Reading): string {
  if (READERS.has(name)) return name;
  const field = Object.keys(ALIASES).find((candidate) => ALIASES[candidate]?.includes(name));
  if (!field || present.has(field)) return name;
  present.add(field);
  reading.warn(`"${name}" was read as "${field}".`);
  return field;
}

/** `usual` are those that a product always writes, which are no news. */
export function warnOfExtras(names: string[], reading: Reading, usual: string[] = []): void {
  for (const name of names) {
    if (!usual.includes(name))
      reading.warn(`${quote(name)} is not a field of a memory, so it was kept in metadata.`);
  }
}

/** Adds to a record's own metadata without replacing any of it. */
export function withExtras(metadata: unknown, extras: Fields): Fields {
  const own = metadata ?? {};
  if (!isPlainObject(own))
    throw fieldProblem("metadata", `${quote(own)} must be a JSON object, such as {"source": "chat"}.`);
  const added = Object.entries(extras)
    .filter(([, value]) => value !== null && value !== undefined)
    .map(([name, value]) => [Object.hasOwn(own, name) ? `imported_${name}` : name, value]);
  return { ...own, ...Object.fromEntries(added) };
}

export function requireObject(record: unknown): Fields {
  if (isPlainObject(record)) return record;
  throw new FileProblem(`${quote(record)} is not a record. Write an object, such as {"value": "Likes tea"}.`);
}

export function requireText(record: Fields, field: string): string {
  const value = record[field];
  if (typeof value === "string" && value !== "") return value;
  const fault = value === undefined ? "is missing" : `must be text, but is ${quote(value)}`;
  throw fieldProblem(field, `${fault}. Fix or remove the record.`);
}
