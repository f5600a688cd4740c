import { isPlainObject } from "@/lib/contract/json";

/** In bytes of JSON. Claude Code passes on 50,000 characters, and Codex about 13,000. */
export const RESULT_SIZE = { full: 38_000, core: 11_500 };

const ROOM_FOR_NOTICE = 500;
const CLIP_LENGTHS = [8_000, 2_000, 500];
const CONTENT_FIELDS = new Set([
  "value",
  "result",
  "summary",
  "description",
  "content",
  "text",
  "body",
  "episode",
]);
/** Lists that belong to one item, and would misstate it if they lost their ends. */
const OWN_LISTS = new Set([...CONTENT_FIELDS, "metadata", "tags", "depends_on"]);

const CLIPPED =
  'Long contents were shortened and are marked "[cut". They are stored whole: read_memory returns one.';

export interface Fitted {
  data: unknown;
  /** Tells the model which contents were shortened. */
  clipped?: string;
  /** How many items each list was cut to, if any was. */
  items?: number;
}

/** Shrinks a result until a client passes it on. The shape stays valid for the tool's output schema. */
export function fitResult(data: unknown, maxBytes: number): Fitted {
  const fits = (candidate: unknown): boolean => sizeOf(candidate) <= maxBytes - ROOM_FOR_NOTICE;
  if (fits(data)) return { data };

  let short = data;
  for (const length of CLIP_LENGTHS) {
    short = clipContents(data, length);
    if (fits(short)) return { data: short, clipped: CLIPPED };
  }
  // No item is shorter than two bytes.
  let [items, tooMany] = [1, maxBytes / 2];
  while (tooMany - items > 1) {
    const middle = Math.floor((items + tooMany) / 2);
    if (fits(cutLists(short, middle))) items = middle;
    else tooMany = middle;
  }
  const fitted = cutLists(short, items);
  const isClipped = sizeOf(fitted) !== sizeOf(cutLists(data, items));
  return { data: fitted, items, ...(isClipped && { clipped: CLIPPED }) };
}

/**
 * Clients pass on a result's data and drop any text beside it, so a notice goes inside. A bare list, which
 * AgentPlaybooks' clients expect, carries it on its last item.
 */
export function withNotice(data: unknown, notices: (string | undefined)[]): unknown {
  const notice = notices.filter(Boolean).join(" ");
  if (notice === "") return data;
  if (isPlainObject(data)) return { ...data, notice };
  return Array.isArray(data) && data.length > 0 ? data.with(-1, withNotice(data.at(-1), [notice])) : data;
}

export function sizeOf(data: unknown): number {
  return Buffer.byteLength(JSON.stringify(data));
}

function clipContents(data: unknown, length: number): unknown {
  if (Array.isArray(data)) return data.map((item) => clipContents(item, length));
  if (!isPlainObject(data)) return data;
  return mapFields(data, (item, field) => {
    if (field === "metadata") return sizeOf(item ?? null) > length * 4 ? { cut: clip(item, length) } : item;
    return CONTENT_FIELDS.has(field) ? clip(item, length) : clipContents(item, length);
  });
}

function clip(content: unknown, length: number): unknown {
  const text = typeof content === "string" ? content : JSON.stringify(content ?? null);
  if (text.length <= length + 50) return content;
  return `${text.slice(0, length).toWellFormed()}… [cut ${text.length - length} characters]`;
}

function cutLists(data: unknown, items: number): unknown {
  if (Array.isArray(data)) return data.slice(0, items).map((item) => cutLists(item, items));
  if (!isPlainObject(data)) return data;
  return mapFields(data, (item, field) => (OWN_LISTS.has(field) ? item : cutLists(item, items)));
}

function mapFields(
  record: Record<string, unknown>,
  change: (item: unknown, field: string) => unknown,
): Record<string, unknown> {
  return Object.fromEntries(Object.entries(record).map(([field, item]) => [field, change(item, field)]));
}
