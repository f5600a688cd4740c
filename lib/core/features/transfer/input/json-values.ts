import { FileProblem, quote } from "../problems";
import type { TextSource } from "./decode";
import { JsonCursor } from "./json-cursor";
import { countLineEnds, type Line } from "./lines";

export interface JsonValue extends Line {
  /** The field of the wrapping object that holds this value, as `results` in `{"results": [...]}`. */
  member?: string;
  inList: boolean;
}

/** The values of JSON Lines or of JSON arrays, one at a time. With `wrapped`, those inside top-level objects. */
export async function* readJsonValues(source: TextSource, wrapped: boolean): AsyncGenerator<JsonValue> {
  const chunks = source.chunks()[Symbol.asyncIterator]();
  const cursor = new JsonCursor(chunks);
  try {
    while (await skipDecoration(cursor)) {
      if (await cursor.accept("[")) yield* listItems(cursor);
      else if (wrapped && (await cursor.accept("{"))) yield* members(cursor);
      else yield { ...(await takeRecord(cursor)), inList: false };
      await cursor.accept(",");
    }
  } finally {
    await chunks.return?.();
  }
}

/** The field names of the file's first object, read without holding the object. Empty when it starts otherwise. */
export async function firstObjectFields(source: TextSource): Promise<Map<string, { isList: boolean }>> {
  const chunks = source.chunks()[Symbol.asyncIterator]();
  const cursor = new JsonCursor(chunks);
  const fields = new Map<string, { isList: boolean }>();
  try {
    if (!(await skipDecoration(cursor)) || !(await cursor.accept("{"))) return fields;
    for await (const { member, inList } of members(cursor)) {
      if (member !== undefined && fields.size < 1000) fields.set(member, { isList: inList });
    }
    return fields;
  } finally {
    await chunks.return?.();
  }
}

/** Comment lines and the code fence of a copied snippet. Returns whether anything follows them. */
async function skipDecoration(cursor: JsonCursor): Promise<boolean> {
  for (;;) {
    const next = await cursor.peek();
    if (next !== "/" && next !== "`" && next !== "#") return next !== "";
    const { text, line } = await cursor.takeLine();
    if (!/^(\/\/|#|```\w*\s*$)/.test(text)) throw notJson(text, line);
  }
}

async function takeRecord(cursor: JsonCursor): Promise<Line> {
  const value = await cursor.takeValue();
  if (value.text === "") throw notJson(await cursor.peek(), value.line);
  return value;
}

async function* listItems(cursor: JsonCursor, member?: string): AsyncGenerator<JsonValue> {
  while (!(await cursor.accept("]"))) {
    await skipDecoration(cursor);
    yield { ...(await takeRecord(cursor)), member, inList: true };
    await requireSeparator(cursor, "]");
  }
}

async function* members(cursor: JsonCursor): AsyncGenerator<JsonValue> {
  while (!(await cursor.accept("}"))) {
    const name = await takeRecord(cursor);
    if (!name.text.startsWith('"') || !(await cursor.accept(":"))) throw notJson(name.text, name.line);
    const member = String(parseLoosely(name));
    if (await cursor.accept("[")) yield* listItems(cursor, member);
    else yield { ...(await takeRecord(cursor)), member, inList: false };
    await requireSeparator(cursor, "}");
  }
}

async function requireSeparator(cursor: JsonCursor, closing: string): Promise<void> {
  const { line } = cursor;
  if ((await cursor.accept(",")) || (await cursor.peek()) === closing) return;
  throw new FileProblem(
    `This is not valid JSON: add "," or "${closing}" here. The file may be cut short.`,
    line,
  );
}

function notJson(text: string, line: number): FileProblem {
  return new FileProblem(`This is not valid JSON: ${quote(text)} is unexpected. Fix or remove it.`, line);
}

/** For values whose numbers are not stored. */
export function parseLoosely({ text, line }: Line): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const [reason, position] = (error as SyntaxError).message.split(/ in JSON at position /);
    const linesIn = position ? countLineEnds(text.slice(0, Number.parseInt(position, 10)).trimEnd()) : 0;
    const where = linesIn > 0 ? ` in the record that starts on line ${line}` : "";
    const detail = reason?.replace(/ is not valid JSON$/, "").replace(/\s+/g, " ");
    throw new FileProblem(
      `This is not valid JSON${where} (${detail}). Fix or remove the record.`,
      line + linesIn,
    );
  }
}
