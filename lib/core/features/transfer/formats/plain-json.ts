import { type Fields, type Item, withoutNulls } from "../items";
import { fieldProblem } from "../problems";
import type { Reading } from "../reading";
import { readColumns, readFields, requireObject } from "./fields";
import type { JsonFormat } from "./json-format";

/** One memory per record. Cairn's own export is the same, with more fields. */
export const plainJson: JsonFormat = {
  name: "json",
  matches: () => true,
  start: (reading) => ({ read: (record, line) => readRecord(record, line, reading) }),
};

function readRecord(given: unknown, line: number, reading: Reading): Item[] {
  const record = typeof given === "string" ? { value: given } : requireObject(given);
  const { type, ...rest } = record;
  if (type === "thread" && "messages" in record && !("value" in record))
    return [{ type: "thread", line, fields: rest }];
  if (!isExported(record)) return [{ type: "memory", line, fields: readColumns(record, reading) }];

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
