import { isPlainObject } from "@/lib/contract/json";

/** Past this many characters of JSON, long contents are shortened. */
const COMFORTABLE_SIZE = 48_000;
/** Past this many, lists lose their ends too. */
export const MAX_RESULT_SIZE = 200_000;

const CLIP_LENGTHS = [8_000, 2_000, 500, 200];
const CONTENT_FIELDS = new Set(["value", "result", "summary", "description", "content", "text"]);

export interface Fitted {
  data: unknown;
  /** Tells the model what is missing and how to get it. */
  notice?: string;
}

/** Shrinks a result until a model can take it in. The shape stays valid for the tool's output schema. */
export function fitResult(data: unknown): Fitted {
  const fullSize = sizeOf(data);
  if (fullSize <= COMFORTABLE_SIZE) return { data };

  let fitted = data;
  for (const length of CLIP_LENGTHS) {
    fitted = clipContents(data, length);
    if (sizeOf(fitted) <= COMFORTABLE_SIZE) break;
  }
  const notices = sizeOf(fitted) === fullSize ? [] : [CLIPPED];

  const clipped = fitted;
  let items = 1024;
  while (sizeOf(fitted) > MAX_RESULT_SIZE && items > 1) {
    items /= 2;
    fitted = cutLists(clipped, items);
  }
  if (fitted !== clipped) {
    notices.push(`Lists were cut to their first ${items} items. Narrow the call, or page with offset.`);
  }
  return { data: fitted, notice: notices.join(" ") || undefined };
}

const CLIPPED =
  'Long contents were shortened and are marked "[cut". They are stored whole: read_memory returns one.';

function sizeOf(data: unknown): number {
  return JSON.stringify(data).length;
}

function clipContents(data: unknown, length: number): unknown {
  if (Array.isArray(data)) return data.map((item) => clipContents(item, length));
  if (!isPlainObject(data)) return data;
  return mapFields(data, (item, field) => {
    if (field === "metadata" && sizeOf(item) > length * 4) return { cut: clip(item, length) };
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
  return isPlainObject(data) ? mapFields(data, (item) => cutLists(item, items)) : data;
}

function mapFields(
  record: Record<string, unknown>,
  change: (item: unknown, field: string) => unknown,
): Record<string, unknown> {
  return Object.fromEntries(Object.entries(record).map(([field, item]) => [field, change(item, field)]));
}
