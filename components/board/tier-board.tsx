"use client";

import { parseAsString, useQueryState } from "nuqs";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useOpenMemory } from "@/components/navigation/panel-params";
import { MemoryPanel } from "@/components/panel/memory-panel";
import { Kbd } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { SearchInput } from "@/components/ui/input";
import { useDebounced } from "@/components/ui/use-debounced";
import type { MemoryPreview } from "@/lib/contract/schemas/memory";
import { BOARD_HELP_ID, BoardCard } from "./board-card";
import { BoardColumn } from "./board-column";
import { type Move, useBoard } from "./use-board";

const ARROWS: Record<string, [columns: number, rows: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function focusCard(id: string | undefined): void {
  document.querySelector<HTMLElement>(`[data-card="${id}"]`)?.focus();
}

export function TierBoard(): ReactNode {
  const { id: bank, name, canWrite } = useBank();
  const [typed, setTyped] = useQueryState("q", parseAsString.withDefault(""));
  const search = useDebounced(typed, 150);
  const [openId, open] = useOpenMemory();
  const { columns, move } = useBoard(bank, search || undefined);
  const [dragged, setDragged] = useState<MemoryPreview | null>(null);
  const [focusedId, setFocusedId] = useState<string>();

  // A card that changes place is mounted anew, which drops the focus.
  const movedId = useRef<string>(undefined);
  useEffect(() => {
    if (movedId.current && document.activeElement === document.body) focusCard(movedId.current);
  });
  const moveAndFollow: Move = (memory, tier, gap) => {
    movedId.current = memory.id;
    move(memory, tier, gap);
  };

  function handleArrow(event: KeyboardEvent, memory: MemoryPreview, columnAt: number, index: number): void {
    const [across, down] = ARROWS[event.key] ?? [];
    if (across === undefined || down === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const column = columns[columnAt + across];
    if (!column || (down !== 0 && !column.cards[index + down])) return;
    if (!event.shiftKey) focusCard((column.cards[index + down] ?? column.cards.at(-1))?.id);
    else if (!canWrite) return;
    else if (down === 0) moveAndFollow(memory, column.tier);
    else moveAndFollow(memory, column.tier, down < 0 ? index - 1 : index + 2);
  }

  return (
    <div
      className="flex min-h-0 flex-1 flex-col"
      onPointerDown={() => {
        movedId.current = undefined;
      }}
    >
      <h1 className="sr-only">Tier board of {name}</h1>
      <div className="flex shrink-0 items-center gap-4 px-4 py-3">
        <SearchInput
          label="Search the board"
          className="mr-auto min-w-40 max-w-md flex-1"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        {canWrite && (
          <p id={BOARD_HELP_ID} className="truncate text-muted text-xs max-md:hidden">
            Drag a card, or press <Kbd>Shift</Kbd> with an arrow key, to change its tier or priority.
          </p>
        )}
      </div>
      <div className="flex min-h-0 flex-1 snap-x gap-3 overflow-x-auto px-4 pt-px pb-4">
        {columns.map((column, columnAt) => {
          const tabStop = column.cards.find(({ id }) => id === focusedId) ?? column.cards[0];
          return (
            <BoardColumn
              key={column.tier}
              column={column}
              onDrop={
                dragged &&
                ((gap) => {
                  setDragged(null);
                  move(dragged, column.tier, gap);
                })
              }
              renderCard={(memory, index, className) => (
                <BoardCard
                  key={memory.id}
                  {...{ memory, index, search }}
                  isLast={index === column.cards.length - 1}
                  isOpen={memory.id === openId}
                  isTabStop={memory === tabStop}
                  move={canWrite ? moveAndFollow : null}
                  onOpen={() => open(memory.id)}
                  onArrow={(event) => handleArrow(event, memory, columnAt, index)}
                  onFocus={() => setFocusedId(memory.id)}
                  onDragStart={(event) => {
                    // Firefox starts no drag without data.
                    event.dataTransfer.setData("text/plain", memory.key);
                    setDragged(memory);
                  }}
                  onDragEnd={() => setDragged(null)}
                  className={cn(className, memory.id === dragged?.id && "opacity-50")}
                />
              )}
            />
          );
        })}
      </div>
      {openId && <MemoryPanel bank={bank} id={openId} onClose={() => open(null)} />}
    </div>
  );
}
