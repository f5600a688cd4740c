"use client";

import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { cn } from "@/components/ui/cn";
import { type Column, HEADING_HEIGHT, isSortable, ROW_CLASS, SELECT_CLASS } from "./columns";
import { type Sorting, sortedBy } from "./filters";
import { MOST_SELECTED, type Selection } from "./use-selection";

interface TableHeadingProps {
  rowCount: number;
  columns: Column[];
  selection: Selection | null;
  /** Null while a search sets the order. */
  sorting: Sorting | null;
  setSorting: (sorting: Sorting) => void;
}

export function TableHeading({
  rowCount,
  columns,
  selection,
  sorting,
  setSorting,
}: TableHeadingProps): ReactNode {
  const selected = selection?.memories.length ?? 0;
  const isAllSelected = selected >= Math.min(rowCount, MOST_SELECTED);
  const ascends = sorting?.order === "asc";
  const Arrow = ascends ? ArrowUp : ArrowDown;

  function heading({ name, label, width, isNumber }: Column): ReactNode {
    const isSorted = sorting?.sort === name;
    return (
      <th
        key={name}
        scope="col"
        aria-sort={isSorted ? (ascends ? "ascending" : "descending") : undefined}
        style={{ width }}
        className={cn("flex shrink-0 whitespace-nowrap", isNumber && "justify-end")}
      >
        {sorting && isSortable(name) ? (
          <button
            type="button"
            onClick={() =>
              setSorting(isSorted ? { sort: name, order: ascends ? "desc" : "asc" } : sortedBy(name))
            }
            className={cn("flex h-6 items-center gap-1 hover:text-ink", isSorted && "text-ink")}
          >
            {label}
            {isSorted && <Arrow aria-hidden className="size-3" />}
          </button>
        ) : (
          label
        )}
      </th>
    );
  }

  return (
    <thead className="sticky top-0 z-2 block">
      <tr
        aria-rowindex={1}
        style={{ height: HEADING_HEIGHT }}
        className={cn(ROW_CLASS, "border-b bg-canvas text-left text-muted text-xs *:font-medium")}
      >
        {selection && (
          <th scope="col" className={SELECT_CLASS}>
            <Checkbox
              hideLabel
              label="Select all loaded rows"
              checked={isAllSelected}
              indeterminate={selected > 0 && !isAllSelected}
              onCheckedChange={isAllSelected ? selection.clear : selection.selectAll}
            />
          </th>
        )}
        <th scope="col" className="min-w-0 flex-1">
          Contents
        </th>
        {columns.map(heading)}
      </tr>
    </thead>
  );
}
