import { and, eq } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import { isPlainObject, type Json, parseJson, plainText } from "@/lib/contract/json";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { findMemories } from "@/lib/core/memory/rows/lookup";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";

/** A document's memories in order, archived ones too if asked. */
export async function partsOf(
  ctx: BankContext,
  documentId: string,
  withArchived = false,
): Promise<MemoryRow[]> {
  const parts = await findMemories(
    ctx,
    and(eq(memories.document_id, documentId), withArchived ? undefined : eq(memories.is_archived, false)),
  );
  return parts.sort((a, b) => (a.document_position ?? 0) - (b.document_position ?? 0));
}

export function documentNotFound(documentId: string): CairnError {
  return new CairnError("not_found", `This bank has no document ${JSON.stringify(documentId)}.`);
}

export async function requireParts(
  ctx: BankContext,
  documentId: string,
  withArchived = false,
): Promise<[MemoryRow, ...MemoryRow[]]> {
  const [first, ...rest] = await partsOf(ctx, documentId, withArchived);
  if (!first) throw documentNotFound(documentId);
  return [first, ...rest];
}

function asObjectList(text: string): Json[] | undefined {
  try {
    const parsed = parseJson(text);
    return Array.isArray(parsed) && parsed.every(isPlainObject) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/** Parts are joined by a line break, unless each is a JSON list of objects, such as chat messages: those make one list. */
export function documentText(parts: MemoryRow[]): string {
  const texts = parts.map(({ value }) => plainText(value));
  if (texts.length === 1 || !texts.every((text) => text.trimStart().startsWith("["))) return texts.join("\n");
  const lists = texts.map(asObjectList);
  return lists.includes(undefined) ? texts.join("\n") : JSON.stringify(lists.flat());
}
