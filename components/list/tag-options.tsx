"use client";

import { type ReactNode, useState } from "react";
import { useOperation } from "@/components/data/hooks";
import { CommandItem, CommandList } from "@/components/ui/command";
import { formatCount } from "@/components/ui/format";
import { useDebounced } from "@/components/ui/use-debounced";

interface TagOptionsProps {
  bank: string;
  label: string;
  /** Ticked, and listed first. */
  chosen: readonly string[];
  /** Also offers what was typed, as a new tag. */
  allowsNew?: boolean;
  onPick: (tag: string) => void;
}

/** A searchable list of a bank's tags. */
export function TagOptions({ bank, label, chosen, allowsNew, onPick }: TagOptionsProps): ReactNode {
  const [search, setSearch] = useState("");
  const typed = search.trim();
  const { data, error } = useOperation(
    "listTags",
    { bank, search: useDebounced(typed) || undefined, limit: 50 },
    { keepPrevious: true },
  );
  const counts = new Map(data?.tags.map(({ tag, count }) => [tag, count]));
  const known = [...chosen, ...counts.keys()].filter((tag) =>
    tag.toLowerCase().includes(typed.toLowerCase()),
  );
  const tags = [...new Set(allowsNew && typed ? [typed, ...known] : known)];

  return (
    <CommandList
      label={label}
      search={search}
      onSearch={setSearch}
      empty={error?.message ?? (data ? "No such tag." : "Loading…")}
    >
      {tags.map((tag) => {
        const count = counts.get(tag);
        return (
          <CommandItem
            key={tag}
            id={JSON.stringify(tag)}
            checked={chosen.includes(tag)}
            detail={count && formatCount(count)}
            onSelect={() => onPick(tag)}
          >
            {tag}
          </CommandItem>
        );
      })}
    </CommandList>
  );
}
