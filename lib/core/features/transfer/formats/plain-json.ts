import { isPlainObject } from "@/lib/contract/json";
import { type Fields, type Item, withoutNulls } from "../items";
import { FileProblem, fieldProblem, quote } from "../problems";
import type { Reading } from "../reading";
import { isValueAlias, readColumns, readFields, requireObject } from "./fields";
import { isMarkedDeleted } from "./forgetting";
import type { JsonFormat } from "./json-format";

/** One memory per record. Cairn's own export is the same, with more fields. */
export const plainJson: JsonFormat = {
  name: "json",
  matches: () => true,
  start(reading) {
    let count = 0;
    let bulk: string | undefined;
    return {
      read(record, line) {
        bulk = ++count === 1 ? fieldOfRecords(record) : undefined;
        return readRecord(record, line, reading);
      },
      finish() {
        const isMeant = reading.options.format === "json" || reading.columns.chosen.size > 0;
        if (bulk === undefined || isMeant || reading.problems.length > 0) return;
        throw new FileProblem(
          `This looks like a whole export of an unknown kind, with its records under ${quote(bulk)}. Import that list by itself, or set the format option to json to keep it all as one memory.`,
        );
      },
    };
  },
};

/** Where a file's only record holds what look like the real records. One with a key and a value is meant as it is. */
function fieldOfRecords(record: unknown): string | undefined {
  if (!isPlainObject(record) || ("key" in record && "value" in record) || record.type === "thread")
    return undefined;
  const hasText = (item: Fields): boolean =>
    Object.keys(item).some((name) => name === "value" || isValueAlias(name));
  return Object.keys(record).find((name) => {
    if (name === "metadata" || name === "history") return false;
    const standsForValue = isValueAlias(name) && !("value" in record);
    const inner = recordsIn(record[name], 3);
    return standsForValue ? inner.length > 0 : inner.filter(hasText).length > 1;
  });
}

function recordsIn(value: unknown, depth: number): Fields[] {
  if (depth === 0 || typeof value !== "object" || value === null) return [];
  const children: unknown[] = Object.values(value);
  return [...children.filter(isPlainObject), ...children.flatMap((child) => recordsIn(child, depth - 1))];
}

function readRecord(given: unknown, line: number, reading: Reading): Item[] {
  const record = typeof given === "string" ? { value: given } : requireObject(given);
  const { type, ...rest } = record;
  if (type === "thread" && "messages" in record && !("value" in record))
    return [{ type: "thread", line, fields: rest }];
  if (!isExported(record))
    return isMarkedDeleted(record, reading)
      ? []
      : [{ type: "memory", line, fields: readColumns(record, reading) }];

  const { links = [], bank_id: _bank, ...memory } = rest;
  if (!Array.isArray(links))
    throw fieldProblem("links", 'must be a list, such as [{"type": "supersedes", "to": "key"}].');
  return [
    { type: "memory", line, fields: readExported(memory, reading), isOldVersion: type === "version" },
    ...links.map(
      (link): Item => ({ type: "link", line, fields: { ...requireObject(link), from: memory.key } }),
    ),
  ];
}

/** In anyone else's records, `id`, `author` and the like mean something of their own and go into metadata. */
function isExported(record: Fields): boolean {
  return typeof record.version === "number" && "written_at" in record;
}

function readExported(record: Fields, reading: Reading): Fields {
  const {
    id,
    version,
    author,
    written_at,
    replaced_at,
    kind,
    is_withheld,
    document_position,
    history,
    ...fields
  } = record;
  return {
    ...readFields(fields, reading),
    ...withoutNulls({
      id,
      version,
      author,
      written_at,
      replaced_at,
      kind,
      is_withheld,
      document_position,
      history,
    }),
  };
}
