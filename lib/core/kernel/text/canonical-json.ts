import type { Json, JsonObject } from "@/lib/contract/json";

// Postgres keeps an object's keys by length and then by bytes.
function byStoredOrder(a: string, b: string): number {
  return Buffer.byteLength(a) - Buffer.byteLength(b) || Buffer.compare(Buffer.from(a), Buffer.from(b));
}

function sortedEntries(object: JsonObject): [string, Json][] {
  return Object.entries(object).sort(([a], [b]) => byStoredOrder(a, b));
}

/** The value as it will read back, so that a reply, the index and a later read all see the same key order. */
export function canonicalJson<T extends Json>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(canonicalJson) as T;
  return Object.fromEntries(sortedEntries(value).map(([key, item]) => [key, canonicalJson(item)])) as T;
}

/** The value as Postgres prints `jsonb`, with a space after each colon and comma. */
export function jsonbText(value: Json): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(jsonbText).join(", ")}]`;
  return `{${sortedEntries(value)
    .map(([key, item]) => `${JSON.stringify(key)}: ${jsonbText(item)}`)
    .join(", ")}}`;
}

export function depthOf(value: Json): number {
  if (typeof value !== "object" || value === null) return 0;
  return 1 + Object.values(value).reduce<number>((deepest, item) => Math.max(deepest, depthOf(item)), 0);
}

export function* stringsIn(value: Json): Generator<string> {
  if (typeof value === "string") yield value;
  else if (typeof value === "object" && value !== null)
    for (const item of Object.values(value)) yield* stringsIn(item);
}
