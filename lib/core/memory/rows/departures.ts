import type { MemoryRow } from "@/lib/db/schema/memories";
import type { Change } from "./change";
import { isInForce } from "./live";

// Each of these gives memories as they were before the change.

export function deletedIn(changes: Change[]): MemoryRow[] {
  return changes.flatMap(({ before, after }) => (before && !after ? [before] : []));
}

export function markedSensitiveIn(changes: Change[]): MemoryRow[] {
  return changes.flatMap(({ before, after }) =>
    before && !before.is_sensitive && after?.is_sensitive ? [before] : [],
  );
}

/** Those whose text may no longer be anywhere else. */
export function erasedIn(changes: Change[]): MemoryRow[] {
  return [...deletedIn(changes), ...markedSensitiveIn(changes)];
}

/** Those that left recall, but can still be read. */
export function hiddenIn(changes: Change[]): MemoryRow[] {
  return changes.flatMap(({ before, after }) =>
    before && after && isInForce(before) && !isInForce(after) ? [before] : [],
  );
}
