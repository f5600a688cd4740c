"use client";

import { useQueries } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call } from "@/components/data/call";
import { Button } from "@/components/ui/button";
import { CommandItem, CommandList } from "@/components/ui/command";
import { Popover } from "@/components/ui/popover";
import { useDebounced } from "@/components/ui/use-debounced";
import type { MemoryPreview } from "@/lib/contract/schemas/memory";

const SHOWN = 20;
const MOST_BANKS = 12;

interface FinderProps {
  banks: readonly string[];
  onPick: (memory: MemoryPreview) => void;
}

/** A button that opens a literal search over the banks' memories, archived ones too. */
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
  const search = useDebounced(typed) || undefined;
  const searches = useQueries({
    queries: banks.slice(0, MOST_BANKS).map((bank) => {
      const input = { bank, search, scope: "all", limit: SHOWN } as const;
      return {
        queryKey: ["previewMemories", input],
        queryFn: ({ signal }: { signal: AbortSignal }) => call("previewMemories", input, signal),
      };
    }),
  });
  const error = searches.find((found) => found.error)?.error;
  const isLoading = searches.some((found) => found.isPending);
  return (
    <CommandList
      label="Find a memory by its key or text"
      search={typed}
      onSearch={setTyped}
      empty={error?.message ?? (isLoading ? "Loading…" : "No memory matches.")}
    >
      {searches
        .flatMap((found) => found.data?.memories ?? [])
        .map((memory) => (
          <CommandItem
            key={memory.bank_id + memory.id}
            id={memory.bank_id + memory.id}
            detail={memory.excerpt}
            onSelect={() => onPick(memory)}
          >
            <span className="block max-w-36 truncate font-mono text-xs">{memory.key}</span>
          </CommandItem>
        ))}
    </CommandList>
  );
}
