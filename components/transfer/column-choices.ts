import { type ColumnTarget, readColumnChoice, takesManyColumns } from "@/lib/contract/import-columns";
import type { ImportColumn } from "@/lib/contract/schemas/transfer";

/** The columns with what the person has chosen, which shows before the server has read the file again. */
export function withChoices(columns: ImportColumn[], choices: string[] = []): ImportColumn[] {
  const chosen = new Map(choices.map(readColumnChoice).filter((choice) => choice !== undefined));
  return columns.map((column) => ({ ...column, target: chosen.get(column.name) ?? column.target }));
}

/** The choices once `name` is given `target`. A column that filled that field is kept in metadata instead. */
export function choose(
  columns: ImportColumn[],
  choices: string[] = [],
  name: string,
  target: ColumnTarget,
): string[] {
  const chosen = new Map(choices.map(readColumnChoice).filter((choice) => choice !== undefined));
  for (const other of withChoices(columns, choices))
    if (other.target === target && !takesManyColumns(target)) chosen.set(other.name, "extra");
  return [...chosen.set(name, target)].map((choice) => choice.join("="));
}
