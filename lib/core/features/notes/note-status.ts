// A note's status is `metadata.note.status`, and nothing else. This file says what follows from it, and
// `follow-notes.ts` writes that to `is_withheld` and to the note's proposal, whichever operation changed the status.
import { type SQL, sql } from "drizzle-orm";
import type { ProposalStatus } from "@/lib/contract/schemas/review";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { noteFieldsOf } from "./note-fields";

function statusOf(table: string): SQL<string> {
  return sql`coalesce(${sql.identifier(table)}.metadata->'note'->>'status', 'accepted')`;
}

export const noteStatus = statusOf("memories");

export const isUnaccepted = sql`("memories"."kind" = 'note' and ${noteStatus} <> 'accepted')`;

/** An accepted note hides what it supersedes, even when it is itself superseded. Archiving withdraws it. */
export function isSuperseded(bankId: SQL | string): SQL<boolean> {
  return sql<boolean>`exists (
  select from links join memories newer on newer.bank_id = links.bank_id and newer.id = links.from_id
  where links.bank_id = ${bankId} and links.to_id = "memories"."id" and links.type = 'supersedes'
    and newer.kind = 'note' and not newer.is_archived and ${statusOf("newer")} = 'accepted')`;
}

export function belongsWithheld(bankId: string): SQL {
  return sql`(${isUnaccepted} or ${isSuperseded(bankId)})`;
}

/** How a note stands in review. An archived one, or one with a status of its writer's own, counts as rejected. */
export function standingOf(note: Pick<MemoryRow, "metadata" | "is_archived">): ProposalStatus {
  const { status } = noteFieldsOf(note);
  return !note.is_archived && (status === "pending" || status === "accepted") ? status : "rejected";
}
