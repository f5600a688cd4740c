// The one rule for whether a memory is live: it is not archived, not withheld and not expired.
// A withheld memory is a note that is pending or rejected, or anything that an accepted note supersedes.
import { type SQL, sql } from "drizzle-orm";
import type { MemoryRow } from "@/lib/db/schema/memories";

export const NOT_WITHHELD = sql`not memories.is_withheld`;

/** The part of the rule that only a write can change, and so the part that indexes follow. */
export const IN_FORCE = sql`(not memories.is_archived and ${NOT_WITHHELD})`;

export function isInForce(memory: Pick<MemoryRow, "is_archived" | "is_withheld">): boolean {
  return !memory.is_archived && !memory.is_withheld;
}

export function unexpiredAt(now: Date): SQL {
  return sql`(memories.expires_at is null or memories.expires_at > ${now.toISOString()})`;
}

export function isExpired(memory: Pick<MemoryRow, "expires_at">, now: Date): boolean {
  return memory.expires_at !== null && memory.expires_at <= now;
}

export function liveAt(now: Date): SQL {
  return sql`(${IN_FORCE} and ${unexpiredAt(now)})`;
}
