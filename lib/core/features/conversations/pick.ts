import { sql } from "drizzle-orm";
import type { RecallResult } from "@/lib/contract/schemas/recall";
import type { OpenedBank } from "@/lib/core/kernel/access/bank-role";
import { memories } from "@/lib/db/schema/memories";

/** A memory that was chosen by a rule and not by ranking. */
export function pickedColumns(most: number) {
  const { id, key, version, memory_at, document_id } = memories;
  const text = sql<string>`coalesce(left(${memories.value} #>> '{}', ${most}), '')`;
  return { id, key, version, memory_at, document_id, text };
}

type Picked = Pick<RecallResult, "id" | "key" | "version" | "document_id" | "text"> & { memory_at: Date };

export function asResult(bank: OpenedBank, picked: Picked): RecallResult {
  return {
    ...picked,
    memory_at: picked.memory_at.toISOString(),
    bank: bank.name,
    bank_id: bank.id,
    score: 0,
    signals: {},
    outcome: "kept",
    outdated_by: null,
  };
}
