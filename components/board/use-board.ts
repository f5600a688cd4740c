import { type Pages, useOperation, usePages } from "@/components/data/hooks";
import { TIER_LABELS, TIERS } from "@/components/memory/labels";
import { useMemoryChanges } from "@/components/memory/use-memory-changes";
import { toast } from "@/components/ui/toast";
import type { MemoryPreview, Tier } from "@/lib/contract/schemas/memory";
import { priorityFor } from "./placement";

const CARDS_PER_PAGE = 50;

export interface Column {
  tier: Tier;
  cards: MemoryPreview[];
  total: number | undefined;
  query: Pages<"previewMemories">;
}

/** `gap` counts the places between the column's cards as they are now, from 0 at the top. Without it the priority stays. */
export type Move = (memory: MemoryPreview, tier: Tier, gap?: number) => void;

function useTier(bank: string, tier: Tier, search: string | undefined): Pages<"previewMemories"> {
  return usePages(
    "previewMemories",
    { bank, tier, search, sort: "priority", limit: CARDS_PER_PAGE },
    { keepPrevious: true },
  );
}

export function useBoard(bank: string, search: string | undefined): { columns: Column[]; move: Move } {
  const changes = useMemoryChanges(bank);
  const queries = {
    working: useTier(bank, "working", search),
    contextual: useTier(bank, "contextual", search),
    longterm: useTier(bank, "longterm", search),
  };
  const counts = useOperation("countMemories", { bank, search }, { keepPrevious: true }).data;

  // A card that was just moved is still in its old column's pages, so all are pooled and dealt out again.
  const loaded = Object.values(queries).flatMap(({ data }) => data?.flatMap((page) => page.memories) ?? []);
  const pool = [...new Map(loaded.map((memory) => [memory.id, memory])).values()]
    .filter((memory) => !memory.is_archived)
    .sort((a, b) => b.priority - a.priority || (a.id < b.id ? 1 : -1));
  const cardsIn = (tier: Tier): MemoryPreview[] => pool.filter((memory) => memory.tier === tier);

  function move(memory: MemoryPreview, tier: Tier, gap?: number): void {
    const cards = cardsIn(tier);
    const at = cards.findIndex(({ id }) => id === memory.id);
    if (at !== -1 && (gap === undefined || gap === at || gap === at + 1)) return;

    let { priority } = memory;
    if (gap !== undefined) {
      const direction = gap < at ? "up" : "down";
      priority = priorityFor(
        priority,
        { above: cards[gap - 1]?.priority, below: cards[gap]?.priority },
        at === -1 ? "across" : direction,
      );
    }
    if (at !== -1 && priority === memory.priority) {
      toast(`It shares priority ${priority} with its neighbour, and priorities run from 1 to 100.`);
      return;
    }
    void changes.adjust(
      [memory],
      { tier, priority },
      `Moved ${memory.key} to ${TIER_LABELS[tier]}, priority ${priority}`,
    );
  }

  const columns = TIERS.map((tier) => {
    const [cards, query] = [cardsIn(tier), queries[tier]];
    return { tier, cards, query, total: query.data && !query.hasNextPage ? cards.length : counts?.[tier] };
  });
  return { columns, move };
}
