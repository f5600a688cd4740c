import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { normalize } from "../text/normalize";
import { jsonbText, stringsIn } from "./canonical-json";

function fold(text: string): string {
  // Lower-casing picks a final sigma by position, which a part of a word would get wrong.
  return normalize(text, "NFC").toLowerCase().replaceAll("ς", "σ");
}

/** What literal search looks in. Strings that JSON escapes are added as typed, so that `C:\temp` finds itself. */
export function searchTextOf(memory: Pick<MemoryRow, "key" | "description" | "summary" | "value">): string {
  const printed = jsonbText(memory.value);
  const escaped = printed.includes("\\")
    ? [...stringsIn(memory.value)].filter((text) => JSON.stringify(text).length > text.length + 2)
    : [];
  return fold([memory.key, memory.description ?? "", memory.summary ?? "", printed, ...escaped].join(" "));
}

/** A LIKE pattern that matches the text anywhere, with no wildcard of the caller's. */
export function anywhere(text: string): string {
  return `%${text.replace(/[\\%_]/g, "\\$&")}%`;
}

export function containsText(searchText: SQLWrapper, search: string): SQL {
  return sql`${searchText} like ${anywhere(fold(search))}`;
}
