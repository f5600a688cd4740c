import { plural } from "@/components/ui/format";
import { describeConflict, describeLimits } from "@/lib/contract/rollback-wording";
import type { RollbackReport } from "@/lib/contract/schemas/rollback";

export const MOST_NAMED = 3;

type Report = RollbackReport & { warnings?: string[] };

/** What an Undo came to, and a sentence for each thing that it left as it was. */
export function describeUndo(reports: Report[]): { title: string; left: string[] } {
  const named = reports
    .flatMap(({ items }) => items.filter(({ conflict }) => conflict !== null))
    .slice(0, MOST_NAMED);
  const unnamed = reports.flatMap(({ conflicts }) => conflicts).length - named.length;
  const left = [
    ...named.map((item) => `“${item.key}” stays as it is. ${describeConflict(item)}`),
    ...(unnamed > 0 ? [`That goes for ${plural(unnamed, "more memory", "more memories")} too.`] : []),
    ...reports.flatMap((report) => [...describeLimits(report), ...(report.warnings ?? [])]),
  ];
  const hasUndone = reports.some(({ rollback_id }) => rollback_id !== null);
  if (left.length === 0) return { title: hasUndone ? "Undone" : "There was nothing to undo", left };
  return { title: hasUndone ? "Partly undone" : "Not undone", left };
}
