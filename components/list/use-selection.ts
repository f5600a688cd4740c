import { useRef, useState } from "react";
import type { MemoryPreview } from "@/lib/contract/schemas/memory";

/** One request changes at most this many, all or none. */
export const MOST_SELECTED = 1_000;

export interface Selection {
  memories: MemoryPreview[];
  has: (id: string) => boolean;
  /** With `extend`, every row back to the last one toggled follows. */
  toggle: (id: string, extend?: boolean) => void;
  selectAll: () => void;
  clear: () => void;
}

/** A row that leaves the list is unticked for good, and so is every row when `scope` changes. */
export function useSelection(rows: MemoryPreview[], scope: string): Selection {
  const [ids, setIds] = useState<ReadonlySet<string>>(new Set());
  const anchor = useRef<string>(null);
  const memories = ids.size > 0 ? rows.filter(({ id }) => ids.has(id)) : [];
  const [tickedIn, setTickedIn] = useState(scope);
  if (tickedIn !== scope) {
    setTickedIn(scope);
    select([]);
  } else if (memories.length < ids.size) select(memories);

  function select(chosen: MemoryPreview[]): void {
    setIds(new Set(chosen.slice(0, MOST_SELECTED).map(({ id }) => id)));
  }

  function toggle(id: string, extend = false): void {
    const at = rows.findIndex((row) => row.id === id);
    const anchorAt = extend ? rows.findIndex((row) => row.id === anchor.current) : -1;
    const from = anchorAt === -1 ? at : anchorAt;
    const range = new Set(rows.slice(Math.min(at, from), Math.max(at, from) + 1));
    const others = memories.filter((memory) => !range.has(memory));
    select(ids.has(id) ? others : [...others, ...range]);
    anchor.current = id;
  }

  return {
    memories,
    has: (id) => ids.has(id),
    toggle,
    selectAll: () => select(rows),
    clear: () => select([]),
  };
}
