import { and, eq, sql } from "drizzle-orm";
import { z } from "zod";
import * as contract from "@/lib/contract/notes";
import { Id, Time } from "@/lib/contract/schemas/common";
import { ownNamespaces } from "@/lib/core/features/banks/namespaces";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { rowsThatFit } from "@/lib/core/memory/rows/page-bytes";
import { memories } from "@/lib/db/schema/memories";
import {
  hasNoteId,
  matchesFilters,
  noteNotFound,
  noteSizes,
  OLDEST_FIRST,
  readNotes,
  requireNote,
} from "./read-notes";

export const getNote = implement(contract.getNote, (ctx, { id }) => requireNote(ctx, id));

export const findNote = implement(contract.findNote, async (ctx, { id }) => {
  const [note] = await readNotes(ctx, and(ownNamespaces(ctx), hasNoteId(id)), OLDEST_FIRST, 1);
  if (!note) throw noteNotFound(id);
  return note;
});

export const listNotes = implement(contract.listNotes, async (ctx, { cursor, limit: most, ...filters }) => {
  const after = readCursor(cursor, z.tuple([Time, Id]));
  const later =
    after &&
    sql`(${memories.created_at}, ${memories.id}) > (${new Date(after[0]).toISOString()}, ${after[1]})`;
  const condition = and(eq(memories.bank_id, ctx.bank.id), matchesFilters(ctx, filters), later);
  const limit = await rowsThatFit(noteSizes(ctx, condition, OLDEST_FIRST, most), most);
  const found = await readNotes(ctx, condition, OLDEST_FIRST, limit + 1);
  const { rows, next_cursor } = toPage(found, limit, (note) => [note.created_at, note.memory_id]);
  return { notes: rows, next_cursor };
});
