// A statement is what a user said about themselves, kept in their own words as user memory. Its metadata names the
// sessions that it was said in. Once someone rewrites it, it is a memory like any other.
import { createHash } from "node:crypto";
import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { z } from "zod";
import type { Json, JsonObject } from "@/lib/contract/json";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";

const Said = z.object({ in_sessions: z.array(z.string()), digest: z.string() });

export const SAID_DIGEST = sql<string | null>`${memories.metadata} -> 'said' ->> 'digest'`;

export function digestOf(value: Json): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 12);
}

/** The metadata of a statement. Sessions go by the ids of their banks. */
export function saidMetadata(text: Json, sessions: string[]): JsonObject {
  return { said: { in_sessions: sessions, digest: digestOf(text) } };
}

export function saidOf({ metadata }: Pick<MemoryRow, "metadata">): z.infer<typeof Said> | undefined {
  return Said.safeParse(metadata.said).data;
}

export function isStatement(memory: Pick<MemoryRow, "metadata" | "value">): boolean {
  return "said" in memory.metadata && saidOf(memory)?.digest === digestOf(memory.value);
}

export function saidInSession(metadata: SQLWrapper, sessionBankId: string): SQL {
  return sql`${metadata} -> 'said' -> 'in_sessions' ? ${sessionBankId}`;
}
