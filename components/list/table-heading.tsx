"use client";

import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { cn } from "@/components/ui/cn";
import { COLUMNS, HEADING_HEIGHT } from "./columns";
import type { Sorting } from "./filters";
import { MOST_SELECTED, type Selection } from "./use-selection";

interface TableHeadingProps {
  rowCount: number;
  selection: Selection | null;
  sorting: Sorting;
  setSorting: (sorting: Sorting) => void;
}

export function TableHeading({ rowCount, selection, sorting, setSorting }: TableHeadingProps): ReactNode {
  const selected = selection?.memories.length ?? 0;
  const isAllSelected = selected >= Math.min(rowCount, MOST_SELECTED);

  function sortable(sort: Sorting["sort"], label: string, className: string): ReactNode {
    const isSorted = sorting.sort === sort;
    const ascends = sorting.order === "asc";
    const nextAscends = isSorted ? !ascends : sort === "key";
    const Arrow = ascends ? ArrowUp : ArrowDown;
    return (
      <th
        scope="col"
        aria-sort={isSorted ? (ascends ? "ascending" : "descending") : undefined}
        className={className}
      >
        <button
          type="button"
          onClick={() => setSorting({ sort, order: nextAscends ? "asc" : "desc" })}
          className={cn("flex h-6 items-center gap-1 hover:text-ink", isSorted && "text-ink")}
        >
          {label}
          {isSorted && <Arrow aria-hidden className="size-3" />}
        </button>
      </th>
    );
  }

  return (
    <thead className="sticky top-0 z-2 block">
      <tr
        aria-rowindex={1}
        style={{ height: HEADING_HEIGHT }}
        className={cn(COLUMNS.row, "border-b bg-canvas text-left text-muted text-xs *:font-medium")}
      >
        {selection && (
          <th scope="col" className={COLUMNS.select}>
            <Checkbox
              hideLabel
              label="Select all loaded rows"
              checked={isAllSelected}
              indeterminate={selected > 0 && !isAllSelected}
              onCheckedChange={isAllSelected ? selection.clear : selection.selectAll}
            />
          </th>
        )}
        {sortable("key", "Key", COLUMNS.key)}
        <th scope="col" className={cn(COLUMNS.content, "max-sm:sr-only")}>
          Contents
        </th>
        <th scope="col" className={COLUMNS.tags}>
          Tags
        </th>
        <th scope="col" className={cn(COLUMNS.tier, "min-w-2")}>
          <span className="@max-3xl:sr-only">Tier</span>
        </th>
        {sortable("priority", "Priority", COLUMNS.priority)}
        {sorting.sort === "updated_at"
          ? sortable("updated_at", "Changed", COLUMNS.time)
          : sortable("memory_at", "Happened", COLUMNS.time)}
      </tr>
    </thead>
  );
}
