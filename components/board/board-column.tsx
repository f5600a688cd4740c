"use client";

import { type DragEvent, type ReactNode, useState } from "react";
import { Loaded, LoadMore } from "@/components/data/loaded";
import { TierDot } from "@/components/memory/badges";
import { TIER_LABELS } from "@/components/memory/labels";
import { cn } from "@/components/ui/cn";
import { formatCount } from "@/components/ui/format";
import type { Tier } from "@/lib/contract/schemas/memory";
import type { BoardMemory, Column } from "./use-board";

const PURPOSES: Record<Tier, string> = {
  working: "The current task",
  contextual: "Recent background",
  longterm: "Durable knowledge",
};

const dropLine = "before:absolute before:inset-x-0 before:h-0.5 before:rounded-full before:bg-accent";

interface BoardColumnProps {
  column: Column;
  /** A phone has room for one column. */
  isOnPhone: boolean;
  /** Set while a card is being dragged. */
  onDrop: ((gap: number | undefined) => void) | null;
  renderCard: (memory: BoardMemory, index: number, className: string) => ReactNode;
}

/** The gap between cards that the pointer is nearest to, or undefined over the column's heading or spare room. */
function gapUnder({ currentTarget, clientY }: DragEvent): number | undefined {
  const boxes = [...currentTarget.querySelectorAll("li")].map((card) => card.getBoundingClientRect());
  const headingEnd = currentTarget.firstElementChild?.getBoundingClientRect().bottom ?? 0;
  if (clientY < headingEnd || clientY > (boxes.at(-1)?.bottom ?? 0) + 16) return undefined;
  return boxes.filter((box) => box.top + box.height / 2 < clientY).length;
}

export function BoardColumn({
  column: { tier, cards, total, query, pages },
  isOnPhone,
  onDrop,
  renderCard,
}: BoardColumnProps): ReactNode {
  const [hover, setHover] = useState<{ gap: number | undefined } | null>(null);
  const target = onDrop && hover;

  function dragOver(event: DragEvent): void {
    if (!onDrop) return;
    event.preventDefault();
    const gap = gapUnder(event);
    if (!hover || hover.gap !== gap) setHover({ gap });
  }

  function drop(event: DragEvent): void {
    if (!onDrop) return;
    event.preventDefault();
    setHover(null);
    onDrop(gapUnder(event));
  }

  function lineFor(index: number): string {
    if (target?.gap === index) return `${dropLine} before:-top-1.5`;
    return target?.gap === cards.length && index === cards.length - 1 ? `${dropLine} before:-bottom-1.5` : "";
  }

  return (
    <section
      aria-label={TIER_LABELS[tier]}
      onDragOver={dragOver}
      onDragLeave={(event) =>
        !event.currentTarget.contains(event.relatedTarget as Node | null) && setHover(null)
      }
      onDrop={drop}
      className={cn(
        "flex min-w-60 flex-1 basis-0 snap-center flex-col rounded-lg bg-canvas",
        !isOnPhone && "max-sm:hidden",
        target && "ring-1 ring-accent/60",
      )}
    >
      <div className="flex h-10 shrink-0 items-center gap-2 px-3 max-sm:sr-only">
        <TierDot tier={tier} />
        <h2 className="whitespace-nowrap font-semibold">{TIER_LABELS[tier]}</h2>
        <span className="text-muted tabular-nums">{total !== undefined && formatCount(total)}</span>
        <span className="ml-auto truncate text-muted text-xs">{PURPOSES[tier]}</span>
      </div>
      <div className="relative flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto px-2 pt-1.5 pb-2">
        <Loaded query={query}>
          {() =>
            cards.length > 0 ? (
              <ol className="flex flex-col gap-2">
                {cards.map((memory, index) => renderCard(memory, index, lineFor(index)))}
              </ol>
            ) : (
              <p className="rounded-lg border border-line-strong border-dashed py-8 text-center text-muted">
                Nothing in this tier
              </p>
            )
          }
        </Loaded>
        {pages && <LoadMore query={pages} />}
      </div>
    </section>
  );
}
