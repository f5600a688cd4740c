"use client";

import { parseAsBoolean, parseAsString, useQueryState } from "nuqs";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { useBank } from "@/components/banks/bank-context";
import { TIER_LABELS } from "@/components/memory/labels";
import { readSearch } from "@/components/memory/search";
import { SearchToggle } from "@/components/memory/search-toggle";
import { titleOf } from "@/components/memory/title";
import { useOpenMemory } from "@/components/navigation/panel-params";
import { MemoryPanel } from "@/components/panel/memory-panel";
import { Kbd } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { formatCount } from "@/components/ui/format";
import { SearchInput } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import { useDebounced } from "@/components/ui/use-debounced";
import type { MemoryPreview, Tier } from "@/lib/contract/schemas/memory";
import { BOARD_HELP_ID, BoardCard } from "./board-card";
import { BoardColumn } from "./board-column";
import { type Move, useBoard } from "./use-board";

const ARROWS: Record<string, [columns: number, rows: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function cardOf(id: string | undefined): HTMLElement | null {
  return id ? document.querySelector(`[data-card="${id}"]`) : null;
}

export function TierBoard(): ReactNode {
  const { id: bank, name, canWrite } = useBank();
  const [typed, setTyped] = useQueryState("q", parseAsString.withDefault(""));
  const [exact, setExact] = useQueryState("exact", parseAsBoolean.withDefault(false));
  const [openId, open] = useOpenMemory();
  const { columns, move } = useBoard(bank, readSearch(useDebounced(typed, 150), exact));
  const [dragged, setDragged] = useState<MemoryPreview | null>(null);
  const [focusedId, setFocusedId] = useState<string>();
  const [chosenTier, setChosenTier] = useState<Tier>();
  const phoneTier = chosenTier ?? columns.find(({ cards }) => cards.length > 0)?.tier ?? "contextual";

  // A card that changes column is mounted anew, which drops the focus, and its new place may be out of view.
  const movedId = useRef<string>(undefined);
  const movedPlace = columns.map(({ cards }) => cards.findIndex(({ id }) => id === movedId.current)).join();
  useEffect(() => {
    cardOf(movedId.current)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [movedPlace]);
  useEffect(() => {
    if (document.activeElement === document.body) cardOf(movedId.current)?.focus();
  });
  const moveAndFollow: Move = (memory, tier, gap) => {
    movedId.current = memory.id;
    setChosenTier(tier);
    move(memory, tier, gap);
  };

  function noteFocus(id: string): void {
    setFocusedId(id);
    if (id !== movedId.current) movedId.current = undefined;
  }

  function handleArrow(event: KeyboardEvent, memory: MemoryPreview, columnAt: number, index: number): void {
    const [across, down] = ARROWS[event.key] ?? [];
    if (across === undefined || down === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const column = columns[columnAt + across];
    if (!column || (down !== 0 && !column.cards[index + down])) return;
    if (!event.shiftKey) cardOf((column.cards[index + down] ?? column.cards.at(-1))?.id)?.focus();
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
      <div className="flex shrink-0 items-center gap-1.5 px-4 py-3">
        <SearchInput
          label="Search the board"
          className="min-w-40 max-w-md flex-1"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        {typed && (
          <SearchToggle isOn={exact} onChange={setExact}>
            Exact text
          </SearchToggle>
        )}
        {canWrite && (
          <p id={BOARD_HELP_ID} className="ml-auto truncate pl-3 text-muted text-xs max-md:hidden">
            Drag a card, or press <Kbd>Shift</Kbd> with an arrow key, to change its tier or priority.
          </p>
        )}
      </div>
      <Segmented
        label="Tier"
        className="mx-4 mb-2 flex w-auto *:flex-auto *:px-1 sm:hidden"
        value={phoneTier}
        onChange={setChosenTier}
        options={columns.map(({ tier, total }) => ({
          value: tier,
          label: `${TIER_LABELS[tier]} ${total === undefined ? "" : formatCount(total)}`,
        }))}
      />
      <div className="flex min-h-0 flex-1 snap-x gap-3 overflow-x-auto px-4 pt-px pb-4">
        {columns.map((column, columnAt) => {
          const tabStop = column.cards.find(({ id }) => id === focusedId) ?? column.cards[0];
          return (
            <BoardColumn
              key={column.tier}
              column={column}
              isOnPhone={column.tier === phoneTier}
              onDrop={
                dragged &&
                ((gap) => {
                  setDragged(null);
                  moveAndFollow(dragged, column.tier, gap);
                })
              }
              renderCard={(memory, index, className) => (
                <BoardCard
                  key={memory.id}
                  {...{ memory, index }}
                  isLast={index === column.cards.length - 1}
                  isOpen={memory.id === openId}
                  isTabStop={memory === tabStop}
                  move={canWrite ? moveAndFollow : null}
                  onOpen={() => open(memory.id)}
                  onArrow={(event) => handleArrow(event, memory, columnAt, index)}
                  onFocus={() => noteFocus(memory.id)}
                  onDragStart={(event) => {
                    // Firefox starts no drag without data.
                    event.dataTransfer.setData("text/plain", titleOf(memory));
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
