"use client";

import type { MouseEvent, ReactNode } from "react";
import { MemoryMarks, TagList, TierDot } from "@/components/memory/badges";
import { TIER_LABELS } from "@/components/memory/labels";
import { previewText } from "@/components/memory/preview-text";
import { memoryHref } from "@/components/navigation/navigation";
import { Checkbox } from "@/components/ui/checkbox";
import { cn } from "@/components/ui/cn";
import { Highlight } from "@/components/ui/highlight";
import { RelativeTime } from "@/components/ui/relative-time";
import type { MemoryPreview } from "@/lib/contract/schemas/memory";
import { COLUMNS } from "./columns";
import type { Selection } from "./use-selection";

interface MemoryRowProps {
  memory: MemoryPreview;
  index: number;
  place: { top: number; height: number };
  search: string;
  timeField: "memory_at" | "updated_at";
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
  search,
  timeField,
  isOpen,
  isCursor,
  selection,
  onOpen,
  onFocus,
}: MemoryRowProps): ReactNode {
  const isSelected = selection?.has(memory.id) ?? false;
  const tabIndex = isCursor ? 0 : -1;

  function open(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    if (event.shiftKey && selection) selection.toggle(memory.id, true);
    else onOpen();
  }

  return (
    <tr
      aria-rowindex={index + 2}
      onFocus={onFocus}
      style={place}
      className={cn(
        COLUMNS.row,
        "absolute inset-x-0 border-line/70 border-b outline-accent -outline-offset-2 hover:bg-subtle has-[a:focus-visible]:outline-2 max-sm:pb-5",
        isOpen && "bg-subtle shadow-[inset_2px_0_var(--color-accent)]",
        isSelected && "bg-accent-soft hover:bg-accent-soft",
      )}
    >
      {selection && (
        <td className={COLUMNS.select}>
          {/* biome-ignore lint/a11y/noLabelWithoutControl: it wraps the checkbox, to widen the area that takes a click */}
          <label className="relative z-1 -m-2.5 flex p-2.5">
            <Checkbox
              hideLabel
              label={`Select ${memory.key}`}
              tabIndex={tabIndex}
              checked={isSelected}
              onClick={(event) => selection.toggle(memory.id, event.shiftKey)}
            />
          </label>
        </td>
      )}
      <td className={COLUMNS.key}>
        <a
          href={memoryHref(memory.bank_id, memory.id)}
          data-memory={memory.id}
          aria-current={isOpen || undefined}
          tabIndex={tabIndex}
          onClick={open}
          className="block truncate font-mono text-xs outline-none after:absolute after:inset-0"
        >
          <Highlight text={memory.key} term={search} />
        </a>
      </td>
      <td
        className={cn(
          COLUMNS.content,
          "max-sm:pointer-events-none max-sm:absolute max-sm:inset-x-4 max-sm:bottom-2",
          selection && "max-sm:left-10.5",
        )}
      >
        <MemoryMarks memory={memory} />
        <span className={cn("truncate max-sm:text-muted", memory.is_archived && "text-muted")}>
          <Highlight text={previewText(memory, search)} term={search} />
        </span>
      </td>
      <td className={COLUMNS.tags}>
        <TagList tags={memory.tags} most={2} />
      </td>
      <td className={cn(COLUMNS.tier, "text-muted text-xs")}>
        <TierDot tier={memory.tier} />
        <span className="@max-3xl:sr-only">{TIER_LABELS[memory.tier]}</span>
      </td>
      <td className={cn(COLUMNS.priority, "text-muted text-xs tabular-nums")}>{memory.priority}</td>
      <td className={cn(COLUMNS.time, "text-muted text-xs tabular-nums")}>
        <RelativeTime time={memory[timeField]} />
      </td>
    </tr>
  );
}
