import { plural } from "@/components/ui/format";
import { describeOthers } from "@/lib/contract/rollback-wording";
import type { RollbackReport } from "@/lib/contract/schemas/rollback";

/** Such as "3 memories plus 2 links". Empty if the rollback changes nothing. */
export function describeExtent(report: RollbackReport): string {
  const memories = report.changed.length > 0 && plural(report.changed.length, "memory", "memories");
  return [memories, describeOthers(report)].filter(Boolean).join(" plus ");
}
