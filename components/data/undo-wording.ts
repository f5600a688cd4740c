import { plural, valueText } from "@/components/ui/format";
import { describeConflict, describeLimits } from "@/lib/contract/rollback-wording";
import type { RollbackItem, RollbackReport } from "@/lib/contract/schemas/rollback";

export const MOST_NAMED = 3;

type Report = RollbackReport & { warnings?: string[] };

const NAME_LENGTH = 48;

/** A memory that was written without a key has its id for one, and goes by the start of its text. */
function nameOf({ id, key, current }: RollbackItem): string {
  if (key !== id || !current.contents) return key;
  const characters = [...valueText(current.contents.value).replace(/\s+/g, " ")];
  return characters.slice(0, NAME_LENGTH).join("") + (characters.length > NAME_LENGTH ? "…" : "");
}

/** What an Undo came to, and a sentence for each thing that it left as it was. */
export function describeUndo(reports: Report[]): { title: string; left: string[] } {
  const named = reports
    .flatMap(({ items }) => items.filter(({ conflict }) => conflict !== null))
    .slice(0, MOST_NAMED);
  const unnamed = reports.flatMap(({ conflicts }) => conflicts).length - named.length;
  const left = [
    ...named.map((item) => `“${nameOf(item)}” stays as it is. ${describeConflict(item)}`),
    ...(unnamed > 0 ? [`That goes for ${plural(unnamed, "more memory", "more memories")} too.`] : []),
    ...reports.flatMap((report) => [...describeLimits(report), ...(report.warnings ?? [])]),
  ];
  const hasUndone = reports.some(({ rollback_id }) => rollback_id !== null);
  if (left.length === 0) return { title: hasUndone ? "Undone" : "There was nothing to undo", left };
  return { title: hasUndone ? "Partly undone" : "Not undone", left };
}
