import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import type { Author } from "@/lib/contract/schemas/common";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";

// A note is a memory of kind `note`. Its own fields live in `metadata.note`, so history, export and rollback carry them.

const KEY_PREFIX = "note/";

const NoteFields = z.object({
  status: z.string().catch("accepted"),
  status_changed_at: z.string().nullable().catch(null),
  kind: z.string().nullable().catch(null),
  author: z.string().nullable().catch(null),
});
export type NoteFields = z.infer<typeof NoteFields>;

export function noteFieldsOf(note: Pick<MemoryRow, "metadata">): NoteFields {
  return NoteFields.safeParse(note.metadata.note).data ?? NoteFields.parse({});
}

export function noteKey(id: string): string {
  return KEY_PREFIX + id;
}

/** How the store names a note, or a plain memory that a note supersedes. */
export function noteIdOf({ id, key, kind }: Pick<MemoryRow, "id" | "key" | "kind">): string {
  return kind === "note" && key.startsWith(KEY_PREFIX) ? key.slice(KEY_PREFIX.length) : id;
}

export const isNote = sql`(${memories.kind} = 'note' and not ${memories.is_archived})`;

/** A change of status is a version too, so a note's writer is found on its first. */
export function firstAuthor(bankId: SQL | string): SQL<Author> {
  return sql<Author>`coalesce((
  select first.author from memory_versions first
  where first.bank_id = ${bankId} and first.memory_id = "memories"."id" and first.version = 1
), "memories"."author")`;
}
