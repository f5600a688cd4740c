import type { InfiniteData, QueryClient } from "@tanstack/react-query";
import { valueText } from "@/components/ui/format";
import type { OutputOf } from "@/lib/contract";
import type { Memory, MemoryPreview } from "@/lib/contract/schemas/memory";

type Rewrite = <Row extends MemoryPreview>(memories: Row[]) => Row[];

const EXCERPT_LENGTH = 240;

/** Picks the queries that list memories, for cancelling or reloading them. */
export const LISTS = {
  predicate: ({ queryKey: [name] }: { queryKey: readonly unknown[] }): boolean =>
    name === "previewMemories" || name === "searchMemories",
};

function rewriteLists(client: QueryClient, rewrite: Rewrite): void {
  client.setQueriesData<InfiniteData<OutputOf<"previewMemories">>>(
    { predicate: ({ queryKey }) => queryKey[0] === "previewMemories" && queryKey[2] === "pages" },
    (data) =>
      data && { ...data, pages: data.pages.map((page) => ({ ...page, memories: rewrite(page.memories) })) },
  );
  client.setQueriesData<OutputOf<"searchMemories">>(
    { queryKey: ["searchMemories"] },
    (data) => data && { ...data, memories: rewrite(data.memories) },
  );
}

type Placed = Pick<Memory, "bank_id" | "id">;

/** An import keeps ids, so an id alone does not tell two banks' memories apart. */
export function placeOf({ bank_id, id }: Placed): string {
  return `${bank_id}/${id}`;
}

/** Shows changes in the list and on the board at once, ahead of their reload. */
export function showChanges(client: QueryClient, changes: (Partial<Memory> & Placed)[]): void {
  const byPlace = new Map(
    changes.map(({ value, metadata: _metadata, description: _description, ...fields }) => [
      placeOf(fields),
      value === undefined ? fields : { ...fields, excerpt: valueText(value).slice(0, EXCERPT_LENGTH) },
    ]),
  );
  rewriteLists(client, (memories) =>
    memories.map((memory) => {
      const change = byPlace.get(placeOf(memory));
      return change ? { ...memory, ...change } : memory;
    }),
  );
}

export function showRemoval(client: QueryClient, removed: Placed[]): void {
  const gone = new Set(removed.map(placeOf));
  rewriteLists(client, (memories) => memories.filter((memory) => !gone.has(placeOf(memory))));
}
