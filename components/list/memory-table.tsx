"use client";

import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import {
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import { topicsOf } from "@/components/memory/badges";
import { placeOf } from "@/components/memory/preview-cache";
import { useIsPhone } from "@/components/ui/use-is-phone";
import { useShortcut } from "@/components/ui/use-shortcut";
import { fitColumns, HEADING_HEIGHT, keyWidth, ROW_HEIGHT } from "./columns";
import type { ColumnName, Sorting } from "./filters";
import { MemoryRow } from "./memory-row";
import { TableHeading } from "./table-heading";
import type { MemoryRows, Row } from "./use-memory-rows";
import type { Selection } from "./use-selection";
import { useWidth } from "./use-width";

const LOAD_AHEAD_ROWS = 80;

interface MemoryTableProps {
  bank: string;
  view: MemoryRows;
  shown: ColumnName[];
  /** Null while a search sets the order. */
  sorting: Sorting | null;
  setSorting: (sorting: Sorting) => void;
  /** Null where rows cannot be changed. */
  selection: Selection | null;
  isNew: (memory: Row) => boolean;
  openId: string | null;
  onOpen: (memory: Row) => void;
  onArchive: (memories: Row[]) => void;
}

/** Renders only the rows in view, so its cost does not grow with the bank. */
export function MemoryTable({
  bank,
  view: { rows, total, viewId, loadMore, isAcrossBanks },
  shown,
  sorting,
  setSorting,
  selection,
  isNew,
  openId,
  onOpen,
  onArchive,
}: MemoryTableProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const tableWidth = useWidth(scroller);
  const rowHeight = useIsPhone() ? ROW_HEIGHT.phone : ROW_HEIGHT.wide;
  const [cursor, setCursor] = useState<{ place: string; index: number } | null>(null);
  const openPlace = openId && placeOf({ bank_id: bank, id: openId });
  // The cursor follows its memory when agents add rows above, and keeps its place when the memory leaves.
  const foundAt = rows.findIndex((row) => placeOf(row) === (cursor?.place ?? openPlace));
  const cursorAt = foundAt === -1 ? Math.min(cursor?.index ?? -1, rows.length - 1) : foundAt;
  const tabStop = Math.max(cursorAt, 0);

  const [width, hasTags] = useMemo(
    () => [keyWidth(rows), rows.some(({ tags }) => topicsOf(tags).length > 0)] as const,
    [rows],
  );

  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    paddingStart: HEADING_HEIGHT,
    scrollPaddingStart: HEADING_HEIGHT,
    overscan: 10,
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), tabStop])].sort((a, b) => a - b),
  });

  const sortedColumn = sorting && sorting.sort !== "key" ? sorting.sort : "memory_at";
  const columns = fitColumns(
    shown.filter((name) => hasTags || name !== "tags"),
    isAcrossBanks ? "bank" : sortedColumn,
    tableWidth,
  );

  useEffect(() => virtualizer.measure(), [virtualizer, rowHeight]);

  // Another search, filter or order starts at the top.
  useEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
    setCursor(null);
  }, [viewId]);

  const isNearEnd = (virtualizer.range?.endIndex ?? 0) > rows.length - LOAD_AHEAD_ROWS;
  useEffect(() => {
    if (isNearEnd) loadMore?.();
  }, [isNearEnd, loadMore]);

  function step(by: number): void {
    const index = Math.min(Math.max(cursorAt + by, 0), rows.length - 1);
    const row = rows[index];
    if (!row) return;
    const place = placeOf(row);
    flushSync(() => setCursor({ place, index }));
    virtualizer.scrollToIndex(index);
    scroller.current?.querySelector<HTMLElement>(`[data-memory="${place}"]`)?.focus({ preventScroll: true });
    if (openId) onOpen(row);
  }

  function stepByArrow(event: KeyboardEvent): void {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    step(event.key === "ArrowDown" ? 1 : -1);
  }

  function archiveTargets(): void {
    const current = openId ? rows.find(({ id }) => id === openId) : rows[cursorAt];
    const targets = selection?.memories.length ? selection.memories : current && [current];
    if (targets) onArchive(targets);
  }

  useShortcut("j", () => step(1));
  useShortcut("k", () => step(-1));
  useShortcut("x", () => rows[cursorAt] && selection?.toggle(rows[cursorAt].id));
  useShortcut("e", archiveTargets, { enabled: selection !== null });

  return (
    <div ref={scroller} className="@container isolate min-h-0 flex-1 overflow-y-auto">
      <table
        aria-label="Memories"
        aria-rowcount={total === undefined ? -1 : total + 1}
        style={{ height: virtualizer.getTotalSize(), "--key-width": width } as CSSProperties}
        className="relative block"
      >
        <TableHeading rowCount={rows.length} {...{ columns, selection, sorting, setSorting }} />
        <tbody className="block" onKeyDown={stepByArrow}>
          {virtualizer.getVirtualItems().map(({ index, start, size }) => {
            const memory = rows[index];
            return (
              memory && (
                <MemoryRow
                  key={placeOf(memory)}
                  {...{ memory, index, columns, selection }}
                  place={{ top: start, height: size }}
                  isNew={isNew(memory)}
                  isOpen={placeOf(memory) === openPlace}
                  isCursor={index === tabStop}
                  onOpen={() => onOpen(memory)}
                  onFocus={() => setCursor({ place: placeOf(memory), index })}
                />
              )
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
