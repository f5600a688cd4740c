"use client";

import { Archive, ArchiveRestore, ChevronsUp, Combine, Layers, Tag, Trash2, X } from "lucide-react";
import { type FormEvent, type ReactNode, useState } from "react";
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

export function BulkActions({ bank, selection }: { bank: string; selection: Selection }): ReactNode {
  const changes = useMemoryChanges(bank);
  const [consolidating, setConsolidating] = useState(false);
  const { memories } = selection;
  const areArchived = memories.every((memory) => memory.is_archived);
  const sharedTags =
    memories[0]?.tags.filter((tag) => memories.every(({ tags }) => tags.includes(tag))) ?? [];

  return (
    <fieldset aria-label="Bulk actions" className="flex min-w-0 flex-1 flex-wrap items-center gap-1.5 py-1.5">
      <IconButton icon={X} label="Clear the selection" className="-ml-1.5" onClick={selection.clear} />
      <p role="status" className="mr-2 font-medium tabular-nums">
        {formatCount(memories.length)} selected{memories.length === MOST_SELECTED && ", the most at once"}
      </p>
      <Menu
        align="start"
        trigger={
          <Button size="sm" icon={Layers}>
            Tier
          </Button>
        }
      >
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
        trigger={
          <Button size="sm" icon={Tag}>
            Tags
          </Button>
        }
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
        <Button size="sm" icon={Combine} onClick={() => setConsolidating(true)}>
          Consolidate
        </Button>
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
      <Button
        size="sm"
        icon={areArchived ? ArchiveRestore : Archive}
        onClick={() => changes.archive(memories, !areArchived)}
      >
        {areArchived ? "Unarchive" : "Archive"}
      </Button>
      <Button size="sm" icon={Trash2} className="text-danger" onClick={() => changes.destroy(memories)}>
        Delete
      </Button>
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
      trigger={
        <Button size="sm" icon={ChevronsUp}>
          Priority
        </Button>
      }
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
