import { type SQL, sql } from "drizzle-orm";
import type { PairReason } from "@/lib/contract/schemas/conflict";
import { runDocumentId } from "@/lib/contract/task-digest";
import { AS_WRITTEN } from "@/lib/db/planner";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { standsAlone } from "../signals/context-need";

// Which memories are paired. The parts of a chat or a file are not facts. A run's document only collects what was
// saved piece by piece, and a document of one part is just that part.

const RUN_DOCUMENT = runDocumentId("");

/** A link by which a person says that both memories of a pair are true. It leads from the newer to the older. */
export const HOLDS_WITH = "holds_with";
/** A link by which a branch's memory replaces one of main, on that branch alone. */
export const OUTDATES = "outdates";
/** A link from the memory that a person kept of a pair to the one that was archived for it. */
export const KEPT_OVER = "kept_over";

export function isInRunDocument({ document_id }: Pick<MemoryRow, "document_id">): boolean {
  return document_id?.startsWith(RUN_DOCUMENT) === true;
}

/** `isFact`, as far as the row itself can tell. */
export function mayBeFact(memory: MemoryRow): boolean {
  const place = { documentId: memory.document_id, position: memory.document_position };
  return mayBePaired(place) && memory.kind !== "primer" && memory.status === null;
}

/** `mayBeFact`, for a result of a recall. */
export function mayBePaired({
  documentId,
  position,
}: {
  documentId: string | null;
  position: number | null;
}): boolean {
  return position === 0 || standsAlone(documentId);
}

/** True of a row of `memories` that is paired while it is live. */
export function isFact(bankId: SQL | string): SQL {
  return sql`(memories.kind <> 'primer' and memories.status is null and (
  memories.document_id is null or starts_with(memories.document_id, ${sql.raw(`'${RUN_DOCUMENT}'`)})
  or (memories.document_position = 0 and not exists (
    select from memories part
    where part.bank_id = ${bankId} and part.document_id = memories.document_id and part.document_position > 0
    ${AS_WRITTEN}))))`;
}

export function isDuplicate(reason: PairReason): boolean {
  return reason === "repeats" || reason === "overlaps";
}

/** True of a row of `pairs` whose memories say the same, or nearly. */
export const IS_DUPLICATE: SQL = sql`pairs.reason in ('repeats', 'overlaps')`;
/** True of a row of `pairs` whose newer memory probably replaces the older. */
export const IS_CONFLICT: SQL = sql`pairs.reason not in ('repeats', 'overlaps')`;

/** True of a row of `pairs` unless a person has said that both hold, whichever was the newer then. */
export function isUnsettled(bankId: SQL | string): SQL {
  return sql`not exists (
  select from links
  where links.bank_id = ${bankId} and links.type = ${sql.raw(`'${HOLDS_WITH}'`)}
    and links.from_id in (pairs.newer_id, pairs.older_id) and links.to_id in (pairs.newer_id, pairs.older_id)
  ${AS_WRITTEN})`;
}

/** The branch that a memory with these tags belongs to, or "" for main. */
export function branchOf(tags: readonly string[]): string {
  if (tags.includes("scope:main")) return "";
  return tags
    .filter((tag) => tag.startsWith("branch:") && tag !== "branch:main")
    .sort()
    .join(" ");
}
