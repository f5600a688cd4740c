"use client";

import type { MouseEvent, ReactNode } from "react";
import { MemoryMarks } from "@/components/memory/badges";
import { placeOf } from "@/components/memory/preview-cache";
import { TextLine } from "@/components/memory/text-line";
import { isGeneratedKey, lineOf, titleOf } from "@/components/memory/title";
import { UnsavedMark } from "@/components/memory/unsaved";
import { memoryHref } from "@/components/navigation/navigation";
import { Badge } from "@/components/ui/badge";
import { Checkbox } from "@/components/ui/checkbox";
import { cn } from "@/components/ui/cn";
import { Highlight } from "@/components/ui/highlight";
import { type Column, ROW_CLASS, SELECT_CLASS } from "./columns";
import type { Row } from "./use-memory-rows";
import type { Selection } from "./use-selection";

interface MemoryRowProps {
  memory: Row;
  index: number;
  place: { top: number; height: number };
  columns: Column[];
  isNew: boolean;
  isOpen: boolean;
  /** The one row that Tab stops at. */
  isCursor: boolean;
  selection: Selection | null;
  onOpen: () => void;
  onFocus: () => void;
}

export function MemoryRow({
  memory,
  index,
  place,
  columns,
  isNew,
  isOpen,
  isCursor,
  selection,
  onOpen,
  onFocus,
}: MemoryRowProps): ReactNode {
  const isSelected = selection?.has(memory.id) ?? false;
  const tabIndex = isCursor ? 0 : -1;
  const { matched = [] } = memory;
  const text = <TextLine text={lineOf(memory, matched[0]) || "No text"} terms={matched} />;

  function open(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    if (event.shiftKey && selection) selection.toggle(memory.id, true);
    else onOpen();
  }

  const link = (className: string, title: ReactNode): ReactNode => (
    <a
      href={memoryHref(memory.bank_id, memory.id)}
      data-memory={placeOf(memory)}
      aria-current={isOpen || undefined}
      tabIndex={tabIndex}
      onClick={open}
      className={cn("outline-none after:absolute after:inset-0", className)}
    >
      {title}
    </a>
  );

  return (
    <tr
      aria-rowindex={index + 2}
      onFocus={onFocus}
      style={place}
      className={cn(
        ROW_CLASS,
        "absolute inset-x-0 border-line/70 border-b outline-accent -outline-offset-2 hover:bg-subtle has-[a:focus-visible]:outline-2",
        isOpen && "bg-subtle shadow-[inset_2px_0_var(--color-accent)]",
        isSelected && "bg-accent-soft hover:bg-accent-soft",
      )}
    >
      {selection && (
        <td className={SELECT_CLASS}>
          {/* biome-ignore lint/a11y/noLabelWithoutControl: it wraps the checkbox, to widen the area that takes a click */}
          <label className="relative z-1 -m-2.5 flex p-2.5">
            <Checkbox
              hideLabel
              label={`Select ${titleOf(memory)}`}
              tabIndex={tabIndex}
              checked={isSelected}
              onClick={(event) => selection.toggle(memory.id, event.shiftKey)}
            />
          </label>
        </td>
      )}
      <td className={cn("flex min-w-0 flex-1 items-center gap-2", memory.is_archived && "text-muted")}>
        {isNew && (
          <span
            role="img"
            aria-label="New to you"
            className="absolute left-1.25 size-1.5 rounded-full bg-accent"
          />
        )}
        {isGeneratedKey(memory.key) ? (
          link(cn("max-sm:wrap-anywhere max-sm:line-clamp-2 sm:truncate", isNew && "font-medium"), text)
        ) : (
          <span className="flex min-w-0 gap-x-3 max-sm:flex-col sm:items-baseline">
            {link(
              "shrink-0 truncate font-mono text-muted text-xs sm:w-(--key-width) sm:max-w-[28cqw]",
              <Highlight text={memory.key} term={matched} />,
            )}
            <span className={cn("truncate", isNew && "font-medium")}>{text}</span>
          </span>
        )}
        <MemoryMarks memory={memory} />
        {memory.is_outdated && <Badge tone="warning">Outdated?</Badge>}
        <UnsavedMark memory={memory} />
      </td>
      {columns.map(({ name, width, isNumber, show }) => (
        <td
          key={name}
          style={{ width }}
          className={cn(
            "flex shrink-0 items-center gap-1 text-muted text-xs",
            isNumber && "justify-end tabular-nums",
          )}
        >
          {show(memory)}
        </td>
      ))}
    </tr>
  );
}
