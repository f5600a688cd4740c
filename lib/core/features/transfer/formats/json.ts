import { CairnError } from "@/lib/contract/errors";
import { isPlainObject, parseJson } from "@/lib/contract/json";
import type { TextSource } from "../input/decode";
import { firstObjectFields, type JsonValue, parseLoosely, readJsonValues } from "../input/json-values";
import type { Item } from "../items";
import { FileProblem, quote } from "../problems";
import type { Reading } from "../reading";
import { chatGpt } from "./chatgpt";
import { claude } from "./claude";
import type { JsonFormat, JsonReader } from "./json-format";
import { letta } from "./letta";
import { mcpMemory } from "./mcp-memory";
import { mem0 } from "./mem0";
import { openMemory } from "./openmemory";
import { plainJson } from "./plain-json";
import { agentPlaybooks } from "./playbooks";

const JSON_FORMATS = [agentPlaybooks, chatGpt, claude, mcpMemory, letta, mem0, openMemory, plainJson];

/** It may stand below a comment or in a code fence. */
const QUOTED_JSON = /^\s*(?:(?:\/\/|#|```).*[\r\n]\s*){0,20}"(?: |\\[nrt]){0,20}(?:[{[]|\\")/;

/** Where products put their list of records when they wrap it in an object. The first that a file has is read. */
const RECORD_LISTS = [
  ["blocks"],
  ["core_memory"],
  ["results"],
  ["memories"],
  ["conversations"],
  ["entities", "relations"],
  ["entries"],
  ["items"],
  ["data"],
];

export async function* readJson(given: TextSource, reading: Reading): AsyncGenerator<Item> {
  const source = await unquoted(given);
  const lists = await recordLists(source);
  const isRecord = ({ member, inList }: JsonValue): boolean =>
    member === undefined || (inList && lists.includes(member));
  const values = (): AsyncGenerator<JsonValue> => readJsonValues(source, lists.length > 0);

  const format = await chooseFormat(values(), isRecord, reading);
  const reader = format.start(reading);
  reading.formats.add(format.name);
  for await (const value of values()) {
    yield* reading.record(value.line, () => {
      if (!isRecord(value)) return readOther(reader, value, reading);
      return reader.read(format.ignoresNumbers ? parseLoosely(value) : parseExactly(value), value.line);
    });
  }
  reader.finish?.();
}

/** Some agent files were encoded twice, and are one JSON string that holds the JSON. */
async function unquoted(source: TextSource): Promise<TextSource> {
  if (!QUOTED_JSON.test(source.head)) return source;
  let text: string | undefined;
  for await (const value of readJsonValues(source, false)) {
    if (text !== undefined) return source;
    text = String(parseLoosely(value));
  }
  const inner = text ?? "";
  async function* chunks(): AsyncGenerator<string> {
    yield inner;
  }
  return unquoted({ name: source.name, head: inner, chunks });
}

async function recordLists(source: TextSource): Promise<string[]> {
  const fields = await firstObjectFields(source);
  if (
    ["value", "key", "memory", "content", "text", "mapping", "chat_messages"].some((name) => fields.has(name))
  )
    return [];
  return RECORD_LISTS.find((names) => names.some((name) => fields.get(name)?.isList)) ?? [];
}

async function chooseFormat(
  values: AsyncIterable<JsonValue>,
  isRecord: (value: JsonValue) => boolean,
  reading: Reading,
): Promise<JsonFormat> {
  const named = JSON_FORMATS.find(({ name }) => name === reading.options.format);
  if (named) return named;
  for await (const value of values) {
    if (!isRecord(value)) continue;
    if (value.member === "blocks" || value.member === "core_memory") return letta;
    const record = parseLoosely(value);
    return JSON_FORMATS.find((format) => isPlainObject(record) && format.matches(record)) ?? plainJson;
  }
  return plainJson;
}

function readOther(reader: JsonReader, value: JsonValue, reading: Reading): Item[] {
  const member = value.member ?? "";
  if (reader.readOther) reader.readOther(member, parseLoosely(value));
  else reading.warn(`${quote(member)} stands outside the list of records and was not carried.`);
  return [];
}

function parseExactly(value: JsonValue): unknown {
  try {
    return parseJson(value.text);
  } catch (error) {
    if (!(error instanceof CairnError)) throw error;
    const record = parseLoosely(value); // A syntax error is thrown here, with its own line.
    const rounded = /number (\S+)/.exec(error.message)?.[1];
    const field =
      rounded && isPlainObject(record) && Object.keys(record).find((name) => holds(record[name], rounded));
    throw new FileProblem(field ? `${field}: ${error.message}` : error.message, value.line);
  }
}

function holds(value: unknown, literal: string): boolean {
  if (typeof value === "number") return Math.abs(value) === Number(literal);
  return (
    typeof value === "object" && value !== null && Object.values(value).some((inner) => holds(inner, literal))
  );
}
