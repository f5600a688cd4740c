import { CairnError } from "@/lib/contract/errors";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { requireVersion } from "../rows/lookup";

/** A locked memory is replaced only by someone who has read it, which they show by naming its version. */
export function requireShown(
  memory: Pick<MemoryRow, "id" | "key" | "version" | "is_locked">,
  shownVersion: number | undefined,
): void {
  requireVersion(memory, shownVersion);
  if (!memory.is_locked || shownVersion !== undefined) return;
  throw new CairnError(
    "locked",
    `This would replace ${JSON.stringify(memory.key)}, which a person locked. Read it, then send its version as if_version.`,
    { memory_id: memory.id },
  );
}
