import type { JsonObject } from "@/lib/contract/json";
import type { CheckRow } from "@/lib/db/schema/recall";

/** A check as it is set aside for a rollback. */
export function checkContents(row: CheckRow): JsonObject {
  return { ...row, created_at: row.created_at.toISOString() };
}
