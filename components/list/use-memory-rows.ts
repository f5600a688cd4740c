import { useMemo } from "react";
import { useOperation, usePages } from "@/components/data/hooks";
import { placeOf } from "@/components/memory/preview-cache";
import { readSearch, useSearch } from "@/components/memory/search";
import { useLastLoaded } from "@/components/memory/use-last-loaded";
import { useDebounced } from "@/components/ui/use-debounced";
import type { FoundMemory } from "@/lib/contract/schemas/browse";
import type { MemoryPreview } from "@/lib/contract/schemas/memory";
import { type Filters, type Searching, type Sorting, toOperationFilters } from "./filters";

const PAGE_SIZE = 200;
const MOST_FOUND = 100;

export type Row = MemoryPreview & Partial<FoundMemory>;

export interface MemoryRows {
  /** `data` is missing until there is something to show. */
  query: { data: Row[] | undefined; error: Error | null; refetch: () => unknown };
  rows: Row[];
  total: number | undefined;
  /** A search gave the rows their order, and they come in one page. */
  isFound: boolean;
  isAcrossBanks: boolean;
  /** The rows still answer the last question. */
  isStale: boolean;
  hasMore: boolean;
  /** Null while there is nothing more to ask for. */
  loadMore: (() => void) | null;
  notes: string[];
  /** Changes whenever the rows answer a different question. */
  viewId: string;
}

export function useMemoryRows(
  bank: string,
  filters: Filters,
  searching: Searching,
  sorting: Sorting,
): MemoryRows {
  const search = readSearch(useDebounced(filters.q, 150), searching.exact);
  const isAcrossBanks = search.query !== "" && searching.all_banks;
  const isFound = isAcrossBanks || (search.query !== "" && !search.exact);
  const narrowing = toOperationFilters({ ...filters, q: "" });
  const input = { bank, ...narrowing, search: search.query || undefined };

  const list = usePages("previewMemories", isFound ? null : { ...input, ...sorting, limit: PAGE_SIZE });
  const found = useSearch(
    isFound ? { ...narrowing, ...search, banks: [bank], all_banks: isAcrossBanks, limit: MOST_FOUND } : null,
  );
  const current = isFound ? found : list;

  const { scope, tier } = filters;
  const exactText = isFound ? "" : search.query;
  const answer = useMemo(() => {
    const loaded: Row[] | undefined = isFound
      ? found.data?.memories
      : list.data?.flatMap((page) => page.memories);
    if (!loaded) return undefined;
    // A row that changed between two pages' reads can be on both.
    const distinct = [...new Map(loaded.map((memory) => [placeOf(memory), memory])).values()];
    // One that was just archived or moved is still in the cache until the list has reloaded.
    return distinct
      .filter((memory) => scope === "all" || memory.is_archived === (scope === "archived"))
      .filter((memory) => tier === null || memory.tier === tier)
      .map((memory) => (exactText ? { ...memory, matched: [exactText] } : memory));
  }, [list.data, found.data, isFound, exactText, scope, tier]);

  const rows = useLastLoaded(answer);

  const isStale = answer === undefined;
  const hasMore = isFound ? found.data?.has_more === true : list.hasNextPage;
  // Counting costs more than a page does, so it waits for the rows and is skipped when they are all here.
  const count = useOperation("countMemories", hasMore && !isFound && !isStale ? input : null).data?.total;
  const isComplete = !isStale && (isFound || !hasMore);

  return {
    query: {
      data: current.isError && !current.data ? undefined : rows,
      error: current.error,
      refetch: !isFound && list.isFetchNextPageError ? list.fetchNextPage : current.refetch,
    },
    rows: rows ?? [],
    total: isComplete ? rows?.length : count,
    isFound,
    isAcrossBanks,
    isStale,
    hasMore,
    loadMore: hasMore && !isFound && !list.isFetching && !list.isError ? list.fetchNextPage : null,
    notes: (isFound && !isStale && found.data?.notes) || [],
    viewId: JSON.stringify([input, search.exact, isAcrossBanks, sorting]),
  };
}
