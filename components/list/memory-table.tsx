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
import { useIsPhone } from "@/components/ui/use-is-phone";
import { useShortcut } from "@/components/ui/use-shortcut";
import type { MemoryPreview } from "@/lib/contract/schemas/memory";
import { HEADING_HEIGHT, keyWidth, ROW_HEIGHT } from "./columns";
import type { Sorting } from "./filters";
import { MemoryRow } from "./memory-row";
import { TableHeading } from "./table-heading";
import type { Selection } from "./use-selection";

const LOAD_AHEAD_ROWS = 80;

interface MemoryTableProps {
  rows: MemoryPreview[];
  total: number | undefined;
  search: string;
  viewId: string;
  sorting: Sorting;
  setSorting: (sorting: Sorting) => void;
  /** Null for someone who may only read. */
  selection: Selection | null;
  openId: string | null;
  onOpen: (id: string) => void;
  onArchive: (memories: MemoryPreview[]) => void;
  /** Null while there is nothing more to ask for. */
  loadMore: (() => void) | null;
}

/** Renders only the rows in view, so its cost does not grow with the bank. */
export function MemoryTable({
  rows,
  total,
  search,
  viewId,
  sorting,
  setSorting,
  selection,
  openId,
  onOpen,
  onArchive,
  loadMore,
}: MemoryTableProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const rowHeight = useIsPhone() ? ROW_HEIGHT.phone : ROW_HEIGHT.wide;
  const [cursor, setCursor] = useState<{ id: string; index: number } | null>(null);
  // The cursor follows its memory when agents add rows above, and keeps its place when the memory leaves.
  const foundAt =
    cursor && rows[cursor.index]?.id === cursor.id
      ? cursor.index
      : rows.findIndex(({ id }) => id === (cursor?.id ?? openId));
  const cursorAt = foundAt === -1 ? Math.min(cursor?.index ?? -1, rows.length - 1) : foundAt;
  const tabStop = Math.max(cursorAt, 0);

  const [width, hasTags] = useMemo(
    () => [keyWidth(rows), rows.some(({ tags }) => tags.length > 0)] as const,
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
    const id = rows[index]?.id;
    if (!id) return;
    flushSync(() => setCursor({ id, index }));
    virtualizer.scrollToIndex(index);
    scroller.current?.querySelector<HTMLElement>(`[data-memory="${id}"]`)?.focus({ preventScroll: true });
    if (openId) onOpen(id);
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
        data-has-tags={hasTags || undefined}
        style={{ height: virtualizer.getTotalSize(), "--key-width": width } as CSSProperties}
        className="group/table relative block"
      >
        <TableHeading rowCount={rows.length} {...{ selection, sorting, setSorting }} />
        <tbody className="block" onKeyDown={stepByArrow}>
          {virtualizer.getVirtualItems().map(({ index, start, size }) => {
            const memory = rows[index];
            return (
              memory && (
                <MemoryRow
                  key={memory.id}
                  {...{ memory, index, search, selection }}
                  place={{ top: start, height: size }}
                  timeField={sorting.sort === "updated_at" ? "updated_at" : "memory_at"}
                  isOpen={memory.id === openId}
                  isCursor={index === tabStop}
                  onOpen={() => onOpen(memory.id)}
                  onFocus={() => setCursor({ id: memory.id, index })}
                />
              )
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
