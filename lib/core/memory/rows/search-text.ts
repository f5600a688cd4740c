import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { jsonbText, stringsIn } from "@/lib/core/kernel/text/canonical-json";
import { normalize } from "@/lib/core/kernel/text/normalize";
import type { MemoryRow } from "@/lib/db/schema/memories";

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

const PIECE = /.{1,64}/gsu;
const PIECES_TRIED = 4;

/**
 * Postgres compares a pattern anew at each position, so a long one that repeats itself takes its length times the
 * text's. The pieces that it repeats least are cheap to look for, and rule out a text that only shares the repeats.
 */
function rarestPieces(search: string): string[] {
  const counts = new Map<string, number>();
  for (const piece of search.match(PIECE) ?? [""]) counts.set(piece, (counts.get(piece) ?? 0) + 1);
  return [...counts]
    .sort((a, b) => a[1] - b[1])
    .slice(0, PIECES_TRIED)
    .map(([piece]) => piece);
}

export function containsText(searchText: SQLWrapper, search: string): SQL {
  const folded = fold(search);
  const pieces = rarestPieces(folded);
  const tests = pieces.map((piece) => sql`${searchText} like ${anywhere(piece)}`);
  if (pieces[0] !== folded) tests.push(sql`strpos(${searchText}, ${folded}) > 0`);
  return sql`(${sql.join(tests, sql` and `)})`;
}

/** The same for text that is stored as it was typed. */
export function containsInAnyCase(text: SQLWrapper, search: string): SQL {
  const tests = [...new Set([...rarestPieces(search), search])].map(
    (part) => sql`${text} ilike ${anywhere(part)}`,
  );
  return sql`(${sql.join(tests, sql` and `)})`;
}
