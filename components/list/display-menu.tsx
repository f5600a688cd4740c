"use client";

import { SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { optionsOf, valuesOf } from "@/components/memory/labels";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { SelectField } from "@/components/ui/field";
import { Popover } from "@/components/ui/popover";
import { Segmented } from "@/components/ui/segmented";
import { COLUMN_LABELS, type ColumnName, SORT_LABELS, type Sorting, sortedBy } from "./filters";

interface DisplayMenuProps {
  /** Null while a search sets the order. */
  sorting: Sorting | null;
  setSorting: (changes: Partial<Sorting>) => void;
  shown: ColumnName[];
  setShown: (columns: ColumnName[]) => void;
}

export function DisplayMenu({ sorting, setSorting, shown, setShown }: DisplayMenuProps): ReactNode {
  const names = valuesOf(COLUMN_LABELS);
  return (
    <Popover
      label="Order and columns"
      align="end"
      className="w-72 space-y-3"
      trigger={
        <Button size="sm" variant="ghost" icon={SlidersHorizontal} className="ml-auto">
          Display
        </Button>
      }
    >
      {sorting ? (
        <>
          <SelectField
            label="Sort by"
            value={sorting.sort}
            options={optionsOf(SORT_LABELS)}
            onChange={({ target }) => setSorting(sortedBy(target.value as Sorting["sort"]))}
          />
          <Segmented
            label="Order"
            size="sm"
            className="flex w-full *:flex-1"
            value={sorting.order}
            options={optionsOf({ desc: "Descending", asc: "Ascending" })}
            onChange={(order) => setSorting({ order })}
          />
        </>
      ) : (
        <p className="text-muted">A search sets its own order. Choose Exact text in one bank to sort it.</p>
      )}
      <fieldset className="grid grid-cols-2 gap-1.5 max-sm:hidden">
        <legend className="mb-1.5 font-medium text-xs">Columns, as far as they fit</legend>
        {names.map((name) => (
          <Checkbox
            key={name}
            label={COLUMN_LABELS[name]}
            checked={shown.includes(name)}
            onCheckedChange={(isShown) =>
              setShown(names.filter((other) => (other === name ? isShown : shown.includes(other))))
            }
          />
        ))}
      </fieldset>
    </Popover>
  );
}
