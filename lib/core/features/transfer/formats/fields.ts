import type { ColumnTarget } from "@/lib/contract/import-columns";
import { isPlainObject } from "@/lib/contract/json";
import type { Columns } from "../columns";
import type { Fields } from "../items";
import { FileProblem, fieldProblem, quote } from "../problems";
import type { Reading } from "../reading";
import { readBoolean, readChoice, readInteger, readJsonCell, readName, readTags } from "../values/scalars";
import { readTime } from "../values/times";

type FieldReader = (value: unknown, field: string, reading: Reading) => unknown;

type Choices = Pick<Columns, "chosen" | "filled">;

const NO_CHOICES: Choices = { chosen: new Map(), filled: new Set() };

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

/** How each of these columns is read: as was chosen, or else by its name. */
export function targetsOf(
  names: string[],
  { chosen, filled }: Choices = NO_CHOICES,
): Map<string, ColumnTarget> {
  const present = new Set([...filled, ...names.filter((name) => !chosen.has(name)).map(fieldName)]);
  function byName(name: string): ColumnTarget {
    const field = resolveAlias(name, present);
    return READERS.has(field) && (field === "tags" || !filled.has(field)) ? (field as ColumnTarget) : "extra";
  }
  return new Map(names.map((written) => [written, chosen.get(written) ?? byName(fieldName(written))]));
}

/** A row of a table or a record of plain JSON, whose columns the importer can map. */
export function readColumns(record: Fields, reading: Reading): Fields {
  const targets = targetsOf(Object.keys(record), reading.columns);
  for (const [written, target] of targets) reading.columns.note(written, target, record[written]);
  return readFields(record, reading, targets);
}

/** A record of the plain format, however its fields are spelled. Fields that have no place go into metadata. */
export function readFields(
  record: Fields,
  reading: Reading,
  targets = targetsOf(Object.keys(record)),
): Fields {
  const { chosen, filled } = reading.columns;
  const fields: Fields = {};
  const extras: [string, unknown][] = [];
  for (const [written, name] of targets) {
    const value = record[written];
    const read = READERS.get(name);
    if (read && !chosen.has(written) && fieldName(written) !== name)
      reading.warn(`"${fieldName(written)}" was read as "${name}".`);
    if (!read) {
      if (name === "extra" && value !== null) extras.push([written, value]);
    } else if (name === "tags" && filled.has(name) && Array.isArray(fields.tags)) {
      if (value !== null) fields.tags = fields.tags.concat(read(value, written, reading));
    } else if (name in fields) {
      throw fieldProblem(name, "is given twice. Remove one.");
    } else if (value !== null) {
      fields[name] = read(value, chosen.has(written) ? written : name, reading);
    } else if (NULLABLE.has(name)) {
      fields[name] = null;
    }
  }
  if (!("value" in fields)) {
    const [column] = [...chosen].find(([, target]) => target === "value") ?? [];
    if (column)
      throw fieldProblem(column, "is empty, and holds the memory's text. Fill it in, or remove the record.");
    const found = Object.keys(record).slice(0, 8).map(quote).join(", ") || "no fields";
    throw new FileProblem(`value: is missing (the record has ${found}). Put the memory's text in "value".`);
  }
  warnOfExtras(
    extras.map(([name]) => name).filter((name) => !chosen.has(name) && !filled.has(fieldName(name))),
    reading,
  );
  if (fields.created_at && !fields.memory_at) fields.memory_at = fields.created_at;
  if (extras.length > 0) fields.metadata = withExtras(fields.metadata, Object.fromEntries(extras));
  return fields;
}

function resolveAlias(name: string, present: Set<string>): string {
  if (READERS.has(name)) return name;
  const field = Object.keys(ALIASES).find((candidate) => ALIASES[candidate]?.includes(name));
  if (!field || present.has(field)) return name;
  present.add(field);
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
