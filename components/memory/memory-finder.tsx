"use client";

import { Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { CommandItem, CommandList } from "@/components/ui/command";
import { Popover } from "@/components/ui/popover";
import { useDebounced } from "@/components/ui/use-debounced";
import type { MemoryPreview } from "@/lib/contract/schemas/memory";
import { placeOf } from "./preview-cache";
import { readSearch, useSearch } from "./search";
import { MemoryLine } from "./text-line";

const MOST_NAMED = 200;

interface FinderProps {
  /** With none, the banks that recall searches by default. */
  banks: readonly string[];
  onPick: (memory: MemoryPreview) => void;
}

/** A button that opens a search over the banks' memories, archived ones too. */
export function MemoryFinder({ label, banks, onPick }: FinderProps & { label: string }): ReactNode {
  const [open, setOpen] = useState(false);
  function pick(memory: MemoryPreview): void {
    setOpen(false);
    onPick(memory);
  }
  return (
    <Popover
      label={label}
      open={open}
      onOpenChange={setOpen}
      className="flex w-[min(28rem,90vw)] flex-col p-0"
      trigger={
        <Button size="sm" icon={Search}>
          {label}
        </Button>
      }
    >
      <Matches banks={banks} onPick={pick} />
    </Popover>
  );
}

function Matches({ banks, onPick }: FinderProps): ReactNode {
  const [typed, setTyped] = useState("");
  const search = readSearch(useDebounced(typed));
  const named = banks.slice(0, MOST_NAMED);
  const found = useSearch(
    {
      ...search,
      banks: named,
      all_banks: named.length !== banks.length || named.length === 0,
      scope: "all",
    },
    true,
  );
  return (
    <CommandList
      label="Find a memory by its key or text"
      search={typed}
      onSearch={setTyped}
      empty={found.error?.message ?? (found.isPending ? "Loading…" : "No memory matches.")}
    >
      {found.data?.memories.map((memory) => (
        <CommandItem
          key={placeOf(memory)}
          id={placeOf(memory)}
          aside={banks.length === 1 ? undefined : memory.bank_name}
          onSelect={() => onPick(memory)}
        >
          <MemoryLine memory={memory} terms={memory.matched} />
        </CommandItem>
      ))}
    </CommandList>
  );
}
