"use client";

import { ArrowDown, ArrowUp, Ellipsis } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { MemoryMarks, TagList, TierDot } from "@/components/memory/badges";
import { TIER_LABELS, TIERS } from "@/components/memory/labels";
import { previewText } from "@/components/memory/preview-text";
import { IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Highlight } from "@/components/ui/highlight";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { MemoryPreview } from "@/lib/contract/schemas/memory";
import type { Move } from "./use-board";

export const BOARD_HELP_ID = "board-help";

interface BoardCardProps extends ComponentProps<"li"> {
  memory: MemoryPreview;
  index: number;
  isLast: boolean;
  search: string;
  isOpen: boolean;
  isTabStop: boolean;
  /** Null for someone who may only read. */
  move: Move | null;
  onOpen: () => void;
  onArrow: ComponentProps<"button">["onKeyDown"];
}

export function BoardCard({
  memory,
  index,
  isLast,
  search,
  isOpen,
  isTabStop,
  move,
  onOpen,
  onArrow,
  className,
  ...props
}: BoardCardProps): ReactNode {
  const tabIndex = isTabStop ? 0 : -1;
  return (
    <li
      draggable={move !== null}
      className={cn(
        "group relative space-y-1 rounded-lg border bg-raised px-3 pt-1.5 pb-2.5 shadow-xs outline-accent hover:border-line-strong has-[[data-card]:focus-visible]:outline-2",
        isOpen && "border-accent hover:border-accent",
        className,
      )}
      {...props}
    >
      <div className="flex h-7 items-center gap-2">
        <button
          type="button"
          data-card={memory.id}
          aria-describedby={move ? BOARD_HELP_ID : undefined}
          tabIndex={tabIndex}
          onClick={onOpen}
          onKeyDown={onArrow}
          className="h-6 min-w-0 flex-1 truncate text-left font-mono text-xs outline-none after:absolute after:inset-0"
        >
          <Highlight text={memory.key} term={search} />
        </button>
        <span className="text-muted text-xs tabular-nums">
          <span className="sr-only">Priority </span>
          {memory.priority}
        </span>
        {move && (
          <Menu
            trigger={
              <IconButton
                icon={Ellipsis}
                label={`Move ${memory.key}`}
                tabIndex={tabIndex}
                className="relative -mr-2 -ml-1"
              />
            }
          >
            {TIERS.filter((tier) => tier !== memory.tier).map((tier) => (
              <MenuItem key={tier} onSelect={() => move(memory, tier)}>
                <span className="grid w-3.5 place-items-center">
                  <TierDot tier={tier} />
                </span>
                Move to {TIER_LABELS[tier]}
              </MenuItem>
            ))}
            <MenuSeparator />
            <MenuItem
              icon={ArrowUp}
              disabled={index === 0}
              onSelect={() => move(memory, memory.tier, index - 1)}
            >
              Move up
            </MenuItem>
            <MenuItem
              icon={ArrowDown}
              disabled={isLast}
              onSelect={() => move(memory, memory.tier, index + 2)}
            >
              Move down
            </MenuItem>
          </Menu>
        )}
      </div>
      <p className="wrap-anywhere line-clamp-2">
        <Highlight text={previewText(memory, search)} term={search} />
      </p>
      <div className="flex items-center gap-1 pt-1 empty:hidden">
        <MemoryMarks memory={memory} />
        <TagList tags={memory.tags} most={2} />
      </div>
    </li>
  );
}
