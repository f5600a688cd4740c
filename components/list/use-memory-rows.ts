import { useMemo } from "react";
import { type Pages, useOperation, usePages } from "@/components/data/hooks";
import { useDebounced } from "@/components/ui/use-debounced";
import type { MemoryPreview } from "@/lib/contract/schemas/memory";
import { type Filters, type Sorting, toOperationFilters } from "./filters";

const PAGE_SIZE = 200;

interface MemoryRows {
  query: Pages<"previewMemories">;
  rows: MemoryPreview[];
  total: number | undefined;
  /** The search that the rows answer, which trails the one being typed. */
  search: string;
  /** Changes whenever the rows answer a different question. */
  viewId: string;
}

export function useMemoryRows(bank: string, filters: Filters, sorting: Sorting): MemoryRows {
  const search = useDebounced(filters.q, 150);
  const input = { bank, ...toOperationFilters({ ...filters, q: search }) };
  const query = usePages(
    "previewMemories",
    { ...input, ...sorting, limit: PAGE_SIZE },
    { keepPrevious: true },
  );

  const { scope, tier } = filters;
  const rows = useMemo(() => {
    // A row that changed between two pages' reads can be on both.
    const loaded = new Map(query.data?.flatMap((page) => page.memories).map((memory) => [memory.id, memory]));
    // One that was just archived or moved is still in the cache until the list has reloaded.
    return [...loaded.values()].filter(
      (memory) =>
        (scope === "all" || memory.is_archived === (scope === "archived")) &&
        (tier === null || memory.tier === tier),
    );
  }, [query.data, scope, tier]);

  // Counting costs more than a page does, so it waits for the rows and is skipped when they are all here.
  const needsCount = query.hasNextPage && !query.isPlaceholderData;
  const count = useOperation("countMemories", needsCount ? input : null).data?.total;
  const isComplete = query.isSuccess && !query.isPlaceholderData && !query.hasNextPage;

  return {
    query,
    rows,
    total: isComplete ? rows.length : count,
    search,
    viewId: JSON.stringify([input, sorting]),
  };
}
