"use client";

import { type KeyboardEvent, type MouseEvent, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { cn } from "@/components/ui/cn";
import { useShortcut } from "@/components/ui/use-shortcut";
import type { QueueItem, QueueKind } from "@/lib/contract/schemas/queue";
import { CHOICES, type Choice } from "./choices";
import { useEdits } from "./edits";
import type { OpenMemory } from "./item-body";
import { ItemCard } from "./item-card";
import { ItemRow } from "./item-row";
import { nameOf } from "./items";
import { KeyButton } from "./key-button";
import { KIND_NAMES, KINDS } from "./kinds";
import type { Cursor } from "./use-cursor";
import type { Settling } from "./use-settling";

interface ItemListProps extends Settling {
  cursor: Cursor;
  canSettle: boolean;
  showsBanks: boolean;
  listens: boolean;
  onOpen: OpenMemory;
}

/** The next item's button comes up under the pointer, where a double click's second half would settle it unread. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest("button, a")) return;
  event.preventDefault();
  event.stopPropagation();
}

function ignoreHeldEnter(event: KeyboardEvent): void {
  if (event.repeat && event.key === "Enter" && (event.target as Element).closest("button"))
    event.preventDefault();
}

export function ItemList({
  waiting,
  settle,
  cursor,
  canSettle,
  showsBanks,
  listens,
  onOpen,
}: ItemListProps): ReactNode {
  const edits = useEdits();
  const [tickedIds, setTickedIds] = useState<string[]>([]);
  // Until then the focus is left where the page put it.
  const [hasBegun, setHasBegun] = useState(false);
  const current = waiting[cursor.index];
  const ticked = waiting.filter(({ id }) => tickedIds.includes(id));
  const spansBanks = waiting.some(({ bank_id }) => bank_id !== current?.bank_id);
  const ofKind = (kind: QueueKind): QueueItem[] => waiting.filter((item) => item.kind === kind);

  function open(item: QueueItem | undefined): void {
    setHasBegun(true);
    cursor.open(item?.id);
  }
  /** Only like items can be settled together, so ticking another kind starts afresh. */
  function toggle(items: QueueItem[]): void {
    const alike = ticked.filter(({ kind }) => kind === items[0]?.kind);
    const areAllTicked = items.every((item) => alike.includes(item));
    setTickedIds(
      (areAllTicked ? alike.filter((item) => !items.includes(item)) : [...alike, ...items]).map(
        ({ id }) => id,
      ),
    );
  }
  function choose(choice: Choice, items: QueueItem[]): Promise<boolean> {
    open(undefined);
    setTickedIds([]);
    return settle(choice, items);
  }

  const selects = { enabled: listens && canSettle, once: true };
  useShortcut("j", () => open(waiting[cursor.index + 1]), { enabled: listens });
  useShortcut("k", () => open(waiting[cursor.index - 1]), { enabled: listens });
  useShortcut("x", () => current && toggle([current]), selects);
  useShortcut("l", () => current && toggle(ofKind(current.kind)), selects);
  useShortcut("escape", () => setTickedIds([]), { enabled: listens && ticked.length > 0 });

  function entry(item: QueueItem): ReactNode {
    const checkbox = canSettle && (
      <Checkbox
        hideLabel
        label={`Select ${nameOf(item)}`}
        checked={ticked.includes(item)}
        onCheckedChange={() => toggle([item])}
      />
    );
    const shared = { item, checkbox };
    if (item !== current)
      return (
        <ItemRow
          key={item.id}
          {...shared}
          showsBank={spansBanks}
          hasEdit={edits.has(item.id)}
          onOpen={() => open(item)}
        />
      );
    return (
      <ItemCard
        key={item.id}
        {...shared}
        showsBank={showsBanks}
        hasChoices={canSettle && ticked.length === 0}
        listens={listens}
        takesFocus={hasBegun && listens}
        onSettle={(choice) => choose(choice, [item])}
        onOpen={onOpen}
      />
    );
  }

  function group(kind: QueueKind): ReactNode {
    const items = ofKind(kind);
    if (items.length === 0) return null;
    const { label, icon: Icon, color } = KINDS[kind];
    const isChosen = ticked[0]?.kind === kind;
    return (
      <section key={kind} aria-label={label}>
        <div
          className={cn(
            "flex min-h-9 flex-wrap items-center gap-2 bg-surface py-1 pl-3.25",
            isChosen && "sticky top-0 z-10",
          )}
        >
          <Icon aria-hidden className={cn("size-3.5 shrink-0", color)} />
          <h2 className="mr-auto pl-0.5 font-semibold">
            {label}
            {isChosen && <span className="ml-2 font-normal text-muted">{ticked.length} selected</span>}
          </h2>
          {isChosen &&
            CHOICES[kind].map((choice, index) => (
              <KeyButton
                key={choice.shortcut}
                shortcut={choice.shortcut}
                variant={index === 0 ? "primary" : "secondary"}
                listens={listens}
                onPress={() => choose(choice, ticked)}
              >
                {choice.label}
              </KeyButton>
            ))}
          {canSettle && items.length > 1 && (
            <Button size="sm" variant="ghost" onClick={() => toggle(items)}>
              {isChosen && ticked.length === items.length ? "Select none" : `Select all ${items.length}`}
            </Button>
          )}
        </div>
        <ul>{items.map(entry)}</ul>
      </section>
    );
  }

  return (
    <div
      className="flex flex-col gap-3"
      onClickCapture={ignoreSecondClick}
      onKeyDownCapture={ignoreHeldEnter}
    >
      {KIND_NAMES.map(group)}
    </div>
  );
}
