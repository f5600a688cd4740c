import { and, desc, type SQL, sql } from "drizzle-orm";
import * as contract from "@/lib/contract/read-tools";
import { resolveRecordings } from "@/lib/contract/recording";
import type { ContextItem } from "@/lib/contract/schemas/curation";
import type { Tier } from "@/lib/contract/schemas/memory";
import { implement } from "@/lib/core/kernel/request/implement";
import { noteReads } from "@/lib/core/memory/read/mark-read";
import { matchingMemories } from "@/lib/core/memory/rows/filters";
import { findWholePage } from "@/lib/core/memory/rows/page-bytes";
import { outdatedSummaries } from "@/lib/core/memory/write/outdated-summaries";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";

export const getMemoryContext = implement(
  contract.getMemoryContext,
  async (ctx, input) => {
    const { tags_filter: tags, after, before } = input;
    const expanded = new Set(input.expand_keys);
    const tiers: Partial<Record<Tier, ContextItem[]>> = {};

    for (const tier of new Set(input.include_tiers)) {
      const rows = await findWholePage(ctx, {
        where: and(
          matchingMemories(ctx, { tier, tags, after, before }),
          episodeHas("location", input.location),
          episodeHas("task", input.task),
        ),
        orderBy: [desc(memories.priority), desc(memories.updated_at), desc(memories.id)],
        limit: input.max_items,
      });
      const isWhole = (row: MemoryRow): boolean => tier === "working" || expanded.has(row.key);
      const outdated = await outdatedSummaries(
        ctx,
        rows.filter((row) => !isWhole(row)),
      );
      tiers[tier] = rows.map((row) => ({
        ...toItem(row, isWhole(row)),
        ...(outdated.has(row.id) && { value: row.value }),
      }));
      noteReads(ctx, rows.filter(isWhole));
    }
    return { tiers, total_items: Object.values(tiers).flat().length };
  },
  { transaction: "snapshot" },
);

function episodeHas(field: "location" | "task", wanted: string | undefined): SQL | undefined {
  return wanted === undefined
    ? undefined
    : sql`${memories.metadata} -> 'episode' ->> ${field}::text = ${wanted}`;
}

function toItem(memory: MemoryRow, isWhole: boolean): ContextItem {
  const { key, tags, priority, value, summary, parent_key, metadata } = memory;
  const recording = resolveRecordings(metadata.recording);
  return {
    key,
    memory_at: memory.memory_at.toISOString(),
    tags,
    priority,
    ...(isWhole ? { value } : { summary: summary || `[${key}]` }),
    ...(parent_key !== null && { parent_key }),
    ...(metadata.episode ? { episode: metadata.episode } : {}),
    ...(recording.length > 0 && { recording }),
  };
}
