import { useQueryClient } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { call } from "@/components/data/call";
import { type Pages, useOperation, usePages } from "@/components/data/hooks";
import { TIER_LABELS, TIERS } from "@/components/memory/labels";
import { LISTS } from "@/components/memory/preview-cache";
import { type TypedSearch, useSearch } from "@/components/memory/search";
import { quotedTitleOf } from "@/components/memory/title";
import { useLastLoaded } from "@/components/memory/use-last-loaded";
import { useMemoryChanges } from "@/components/memory/use-memory-changes";
import { plural, valueText } from "@/components/ui/format";
import { toast, toastError } from "@/components/ui/toast";
import type { FoundMemory } from "@/lib/contract/schemas/browse";
import type { MemoryPreview, Tier } from "@/lib/contract/schemas/memory";
import { byPlace, place } from "./placement";

const CARDS_PER_PAGE = 50;
const MOST_FOUND = 100;
/** One request changes at most 1,000 memories. */
const LONGEST_READ = { pages: 5, limit: 199 };

export type BoardMemory = MemoryPreview & Partial<FoundMemory>;

export interface Column {
  tier: Tier;
  cards: BoardMemory[];
  total: number | undefined;
  query: { data: unknown; error: Error | null; refetch: () => unknown };
  /** Null in a search, whose results come all at once. */
  pages: Pages<"previewMemories"> | null;
}

/** `gap` counts the places between the column's cards as they are now, from 0 at the top. Without it the priority stays. */
export type Move = (memory: MemoryPreview, tier: Tier, gap?: number) => void;

function useTier(bank: string, tier: Tier, isShown: boolean): Pages<"previewMemories"> {
  const input = { bank, tier, sort: "priority", limit: CARDS_PER_PAGE } as const;
  return usePages("previewMemories", isShown ? input : null);
}

async function readColumn(bank: string, tier: Tier): Promise<{ cards: MemoryPreview[]; isWhole: boolean }> {
  const { pages, limit } = LONGEST_READ;
  const cards: MemoryPreview[] = [];
  let cursor: string | undefined;
  for (let read = 0; read < pages && (read === 0 || cursor); read++) {
    const page = await call("previewMemories", { bank, tier, sort: "priority", limit, cursor });
    cards.push(...page.memories);
    cursor = page.next_cursor ?? undefined;
  }
  return { cards, isWhole: !cursor };
}

/** The card that was moved last stays on the board, even if its place is past the cards that are loaded. */
function useLastMoved(bank: string, card: MemoryPreview | undefined, isSaved: boolean): MemoryPreview[] {
  const { data, error } = useOperation("getMemory", card && isSaved ? { bank, id: card.id } : null);
  if (!card || (error && !data)) return [];
  return [data ? { ...data, excerpt: valueText(data.value) } : card];
}

export function useBoard(bank: string, search: TypedSearch): { columns: Column[]; move: Move } {
  const client = useQueryClient();
  const changes = useMemoryChanges(bank);
  const isSearch = search.query !== "";
  const queries = {
    working: useTier(bank, "working", !isSearch),
    contextual: useTier(bank, "contextual", !isSearch),
    longterm: useTier(bank, "longterm", !isSearch),
  };
  const found = useSearch(isSearch ? { ...search, banks: [bank], limit: MOST_FOUND } : null);
  const counts = useOperation("countMemories", isSearch ? null : { bank }).data;

  // A reload between two quick moves knows only the first, so moves lie over what is loaded until all are saved.
  const [unsaved, setUnsaved] = useState<MemoryPreview[]>([]);
  const saving = useRef(0);
  const [lastMoved, setLastMoved] = useState<MemoryPreview>();
  const followed = useLastMoved(bank, isSearch ? undefined : lastMoved, unsaved.length === 0);

  // A card that was just moved is still in its old column's pages, so all are pooled and dealt out again.
  const listed = Object.values(queries).flatMap(({ data }) => data?.flatMap((page) => page.memories) ?? []);
  const loaded = useLastLoaded<BoardMemory[]>(isSearch ? found.data?.memories : listed) ?? [];
  const byId = new Map<string, BoardMemory>([...followed, ...loaded].map((memory) => [memory.id, memory]));
  for (const { id, tier, priority } of unsaved) {
    const memory = byId.get(id);
    if (memory) byId.set(id, { ...memory, tier, priority });
  }
  const pool = [...byId.values()]
    .filter((memory) => !memory.is_archived && !memory.is_withheld)
    .sort(byPlace);

  const columns = TIERS.map((tier): Column => {
    const cards = pool.filter((memory) => memory.tier === tier);
    if (isSearch)
      return {
        tier,
        cards,
        query: found.isError ? found : { ...found, data: cards },
        pages: null,
        total: found.data && cards.length,
      };
    const query = queries[tier];
    const total = query.data && !query.hasNextPage ? cards.length : counts?.[tier];
    return { tier, cards, query, pages: query, total };
  });

  /** The cards that must change for `memory` to follow the first `gap` of `others`, with their new priorities. */
  async function arrange(
    memory: MemoryPreview,
    others: MemoryPreview[],
    gap: number,
  ): Promise<MemoryPreview[]> {
    const hasMore = !isSearch && queries[memory.tier].hasNextPage;
    // The last card may be one that is only followed, with others unseen before it.
    let known = hasMore ? others.slice(0, -1) : others;
    let placed = gap <= known.length ? place(memory, known, gap, !hasMore) : null;
    if (!placed && hasMore) {
      const { cards, isWhole } = await readColumn(bank, memory.tier);
      known = cards.filter(({ id }) => id !== memory.id);
      const after = known.findIndex(({ id }) => id === others[gap - 1]?.id) + 1;
      placed = after === 0 && gap > 0 ? null : place(memory, known, after, isWhole);
    }
    const byItsId = new Map([...known, memory].map((card) => [card.id, card]));
    return (placed ?? []).map(({ id, priority }) => ({ ...(byItsId.get(id) as MemoryPreview), priority }));
  }

  async function save(moved: MemoryPreview, others: MemoryPreview[]): Promise<void> {
    const shifted = others.length > 0 ? `. ${plural(others.length, "other card")} shifted to make room` : "";
    saving.current++;
    setLastMoved(moved);
    setUnsaved((earlier) => [...earlier, moved, ...others]);
    await changes.adjust(
      [moved, ...others],
      ({ id, priority }) => (id === moved.id ? { tier: moved.tier, priority } : { priority }),
      `Moved ${quotedTitleOf(moved)} to ${TIER_LABELS[moved.tier]}, priority ${moved.priority}${shifted}`,
    );
    await client.refetchQueries({ ...LISTS, type: "active" }, { cancelRefetch: false });
    if (--saving.current === 0) setUnsaved([]);
  }

  async function move(memory: MemoryPreview, tier: Tier, gap?: number): Promise<void> {
    const { cards, pages } = columns[TIERS.indexOf(tier)] as Column;
    const at = cards.findIndex(({ id }) => id === memory.id);
    if (at !== -1 && (gap === undefined || gap === at || gap === at + 1)) return;
    if (gap === undefined) return save({ ...memory, tier }, []);

    const others = cards.filter(({ id }) => id !== memory.id);
    const [moved, ...shifted] = await arrange(
      { ...memory, tier },
      others,
      at !== -1 && at < gap ? gap - 1 : gap,
    );
    if (!moved)
      return void toast(
        "Too many cards share that priority to make room there. Open the card to set its own.",
      );
    await save(moved, shifted);
    if (pages?.hasNextPage && gap > cards.length - 3) void pages.fetchNextPage();
  }

  return { columns, move: (memory, tier, gap) => void move(memory, tier, gap).catch(toastError) };
}
