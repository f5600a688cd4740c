import { and, eq } from "drizzle-orm";
import { v7 as uuidv7 } from "uuid";
import { CairnError } from "@/lib/contract/errors";
import type { Json, JsonObject } from "@/lib/contract/json";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { addLinks } from "@/lib/core/memory/links/links";
import type { Fields } from "@/lib/core/memory/rows/change";
import { onlyMemory, writeMemories } from "@/lib/core/memory/write/write";
import { links, type MemoryRow } from "@/lib/db/schema/memories";
import { settleWithheld } from "./follow-notes";
import { noteFieldsOf, noteKey } from "./note-fields";
import { standingOf } from "./note-status";

export interface NewNote {
  body: string;
  /** Default: made from the note's id. It must be new. */
  key?: string;
  kind?: string | null;
  author?: string | null;
  tags?: string[];
  memory_at?: Date | string;
  metadata?: JsonObject;
  is_sensitive?: boolean;
  run_id?: string;
  /** The document and task that it comes from. */
  origin?: Pick<Fields, "document_id" | "source_task_id">;
  status?: string;
  /** Ids of memories in this bank. */
  supersedes?: string[];
  derived_from?: string[];
}

/** Writes a note with its links. Unless it is given another status, it is pending: withheld, and in the review inbox. */
export async function proposeNote(ctx: BankContext, note: NewNote): Promise<MemoryRow> {
  const {
    body,
    kind = null,
    author = null,
    status = "pending",
    supersedes = [],
    derived_from = [],
    tags,
    is_sensitive,
    run_id,
  } = note;
  const id = uuidv7();
  const metadata = { ...note.metadata, note: { status, status_changed_at: null, kind, author } };
  const write = {
    id,
    key: note.key ?? noteKey(id),
    if_version: 0,
    kind: "note" as const,
    value: body,
    tags,
    is_sensitive,
    run_id,
    ...note.origin,
    memory_at: note.memory_at === undefined ? undefined : new Date(note.memory_at).toISOString(),
    metadata,
    is_withheld: standingOf({ metadata, is_archived: false }) !== "accepted",
  };
  const memory = onlyMemory(await writeMemories(ctx, [write], { hold: "bypass" }));
  await addLinks(ctx, [
    ...supersedes.map((to_id) => ({ from_id: id, type: "supersedes", to_id })),
    ...derived_from.map((to_id) => ({ from_id: id, type: "derived_from", to_id })),
  ]);
  if (supersedes.length > 0) await settleWithheld(ctx, [id]);
  return memory;
}

/** A note's text never changes, so a reviewer's edit is a new note that supersedes the proposed one. */
export async function amendNote(ctx: BankContext, note: MemoryRow, body: Json): Promise<MemoryRow> {
  if (typeof body !== "string" || body.trim() === "") {
    throw new CairnError("invalid_input", "value must be text for a note, and not blank.", {
      fields: ["value"],
    });
  }
  const sources = await ctx.db
    .select({ id: links.to_id })
    .from(links)
    .where(and(eq(links.bank_id, ctx.bank.id), eq(links.from_id, note.id), eq(links.type, "derived_from")));
  const { tags, memory_at, metadata, is_sensitive } = note;
  return proposeNote(ctx, {
    body,
    kind: noteFieldsOf(note).kind,
    tags,
    memory_at,
    metadata,
    is_sensitive,
    status: "accepted",
    supersedes: [note.id],
    derived_from: sources.map(({ id }) => id),
  });
}
