"use client";

import { Archive, ArchiveRestore, ChevronsUp, Combine, Layers, Tag, Trash2, X } from "lucide-react";
import { type ComponentProps, type FormEvent, type ReactNode, useState } from "react";
import { TierDot } from "@/components/memory/badges";
import { TIER_LABELS, TIERS } from "@/components/memory/labels";
import {
  type Listed,
  type MemoryChanges,
  nameOf,
  useMemoryChanges,
} from "@/components/memory/use-memory-changes";
import { Button, IconButton } from "@/components/ui/button";
import { TextField } from "@/components/ui/field";
import { formatCount } from "@/components/ui/format";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Popover } from "@/components/ui/popover";
import { ConsolidateDialog } from "./consolidate-dialog";
import { TagOptions } from "./tag-options";
import { MOST_SELECTED, type Selection } from "./use-selection";

/** In a narrow list only its icon shows, so the bar keeps to one line and stays clear of the toasts above it. */
function BarButton({ label, ...props }: ComponentProps<typeof Button> & { label: string }): ReactNode {
  return (
    <Button size="sm" title={label} {...props}>
      <span className="@max-2xl:sr-only">{label}</span>
    </Button>
  );
}

interface BulkActionsProps {
  bank: string;
  selection: Selection;
  onArchive: (memories: Selection["memories"]) => void;
}

export function BulkActions({ bank, selection, onArchive }: BulkActionsProps): ReactNode {
  const changes = useMemoryChanges(bank);
  const [consolidating, setConsolidating] = useState(false);
  const { memories } = selection;
  const areArchived = memories.every((memory) => memory.is_archived);
  const sharedTags =
    memories[0]?.tags.filter((tag) => memories.every(({ tags }) => tags.includes(tag))) ?? [];

  return (
    <fieldset aria-label="Bulk actions" className="flex min-w-0 flex-1 items-center gap-1.5">
      <IconButton icon={X} label="Clear the selection" className="-ml-1.5" onClick={selection.clear} />
      <p role="status" className="min-w-0 truncate @max-2xl:mr-auto @2xl:mr-2 font-medium tabular-nums">
        {formatCount(memories.length)} selected{memories.length === MOST_SELECTED && ", the most at once"}
      </p>
      <Menu align="start" trigger={<BarButton icon={Layers} label="Tier" />}>
        {TIERS.map((tier) => (
          <MenuItem
            key={tier}
            onSelect={() =>
              changes.adjust(memories, { tier }, `Moved ${nameOf(memories)} to ${TIER_LABELS[tier]}`)
            }
          >
            <TierDot tier={tier} />
            {TIER_LABELS[tier]}
          </MenuItem>
        ))}
      </Menu>
      <PriorityAction memories={memories} changes={changes} />
      <Popover
        label="Add or remove a tag"
        className="flex flex-col p-0"
        trigger={<BarButton icon={Tag} label="Tags" />}
      >
        <TagOptions
          bank={bank}
          label="Find or create a tag"
          chosen={sharedTags}
          allowsNew
          onPick={(tag) => changes.retag(memories, tag, sharedTags.includes(tag) ? "remove" : "add")}
        />
      </Popover>
      {memories.length > 1 && (
        <BarButton icon={Combine} label="Consolidate" onClick={() => setConsolidating(true)} />
      )}
      {consolidating && (
        <ConsolidateDialog
          bank={bank}
          memories={memories}
          open
          onOpenChange={setConsolidating}
          onDone={selection.clear}
        />
      )}
      <BarButton
        icon={areArchived ? ArchiveRestore : Archive}
        label={areArchived ? "Unarchive" : "Archive"}
        onClick={() => onArchive(memories)}
      />
      <BarButton
        icon={Trash2}
        label="Delete"
        className="text-danger"
        onClick={() => changes.destroy(memories)}
      />
    </fieldset>
  );
}

function PriorityAction({ memories, changes }: { memories: Listed[]; changes: MemoryChanges }): ReactNode {
  const [open, setOpen] = useState(false);

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const priority = Number(new FormData(event.currentTarget).get("priority"));
    void changes.adjust(memories, { priority }, `Set the priority of ${nameOf(memories)} to ${priority}`);
    setOpen(false);
  }

  return (
    <Popover
      label="Set the priority"
      open={open}
      onOpenChange={setOpen}
      className="w-56"
      trigger={<BarButton icon={ChevronsUp} label="Priority" />}
    >
      <form onSubmit={submit} className="flex items-end gap-2">
        <TextField
          label="Priority, 1 to 100"
          name="priority"
          type="number"
          min={1}
          max={100}
          required
          defaultValue={memories[0]?.priority}
          className="flex-1"
        />
        <Button type="submit" variant="primary">
          Set
        </Button>
      </form>
    </Popover>
  );
}
