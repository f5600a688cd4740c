"use client";

import { ArrowDown, ArrowUp, Ellipsis } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { AuthorName } from "@/components/memory/author";
import { MemoryMarks, TagList, TierDot, topicsOf } from "@/components/memory/badges";
import { TIER_LABELS, TIERS } from "@/components/memory/labels";
import { TextLine } from "@/components/memory/text-line";
import { isGeneratedKey, lineOf, titleOf } from "@/components/memory/title";
import { UnsavedMark } from "@/components/memory/unsaved";
import { IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Highlight } from "@/components/ui/highlight";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { BoardMemory, Move } from "./use-board";

export const BOARD_HELP_ID = "board-help";

interface BoardCardProps extends ComponentProps<"li"> {
  memory: BoardMemory;
  index: number;
  isLast: boolean;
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
  isOpen,
  isTabStop,
  move,
  onOpen,
  onArrow,
  className,
  ...props
}: BoardCardProps): ReactNode {
  const tabIndex = isTabStop ? 0 : -1;
  const { matched = [] } = memory;
  const hasChosenKey = !isGeneratedKey(memory.key);
  const text = (
    <span className="wrap-anywhere line-clamp-3">
      <TextLine text={lineOf(memory, matched[0]) || "No text"} terms={matched} />
    </span>
  );
  return (
    <li
      draggable={move !== null}
      className={cn(
        "group relative rounded-lg border bg-raised px-3 pt-2 pb-1 shadow-xs outline-accent hover:border-line-strong has-[[data-card]:focus-visible]:outline-2",
        isOpen && "border-accent hover:border-accent",
        className,
      )}
      {...props}
    >
      <button
        type="button"
        data-card={memory.id}
        aria-describedby={move ? BOARD_HELP_ID : undefined}
        tabIndex={tabIndex}
        onClick={onOpen}
        onKeyDown={onArrow}
        className="block w-full scroll-my-12 text-left outline-none after:absolute after:inset-0"
      >
        {hasChosenKey ? (
          <span className="block truncate font-mono text-muted text-xs leading-6">
            <Highlight text={memory.key} term={matched} />
          </span>
        ) : (
          text
        )}
      </button>
      {hasChosenKey && text}
      <div className="flex h-7 items-center gap-1.5 text-muted text-xs">
        <AuthorName author={memory.author} />
        <MemoryMarks memory={memory} />
        <UnsavedMark memory={memory} />
        <TagList tags={topicsOf(memory.tags)} most={1} />
        <span className="ml-auto tabular-nums">
          <span className="sr-only">Priority </span>
          {memory.priority}
        </span>
        {move && (
          <Menu
            trigger={
              <IconButton
                icon={Ellipsis}
                label={`Move ${titleOf(memory)}`}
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
    </li>
  );
}
