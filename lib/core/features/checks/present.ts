import type { Check } from "@/lib/contract/schemas/check";
import type { CheckRow } from "@/lib/db/schema/recall";

export function toCheck({ id, query, expected, tags, created_at }: CheckRow): Check {
  return { id, query, expected, tags, created_at: created_at.toISOString() };
}
