import { and, desc, eq, ne, type SQL, sql } from "drizzle-orm";
import * as contract from "@/lib/contract/read-tools";
import { resolveRecordings } from "@/lib/contract/recording";
import type { ContextItem } from "@/lib/contract/schemas/curation";
import type { Tier } from "@/lib/contract/schemas/memory";
import { filterForRecall } from "@/lib/contract/task-tags";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { noteReads } from "@/lib/core/memory/read/mark-read";
import { matchingMemories } from "@/lib/core/memory/rows/filters";
import { findWholePage } from "@/lib/core/memory/rows/page-bytes";
import { outdatedSummaries } from "@/lib/core/memory/write/outdated-summaries";
import { tagCondition } from "@/lib/core/recall/search/tag-condition";
import { type MemoryRow, memories } from "@/lib/db/schema/memories";
import { summaryOf } from "./summary-of";

export const getMemoryContext = implement(
  contract.getMemoryContext,
  async (ctx, input) => {
    const { tags_filter: tags, after, before } = input;
    const expanded = new Set(input.expand_keys);
    const tiers: Partial<Record<Tier, ContextItem[]>> = {};

    for (const tier of new Set(input.include_tiers)) {
      const page = (ofKind: SQL): Promise<MemoryRow[]> =>
        findWholePage(ctx, {
          where: and(
            matchingMemories(ctx, { tier, tags, after, before }),
            episodeHas("location", input.location),
            episodeHas("task", input.task),
            onBranch(ctx, input.branch),
            ofKind,
          ),
          orderBy: [desc(memories.priority), desc(memories.updated_at), desc(memories.id)],
          limit: input.max_items,
        });
      // Primers are counted apart, or newer memories would push them out.
      const rows = [
        ...(await page(eq(memories.kind, "primer"))),
        ...(await page(ne(memories.kind, "primer"))),
      ];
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

function onBranch({ bank }: BankContext, branch: string | undefined): SQL | undefined {
  if (branch === undefined || bank.kind !== "project") return undefined;
  return tagCondition(filterForRecall(bank.kind, { configured: [`branch:${branch}`], tool: [] }));
}

function episodeHas(field: "location" | "task", wanted: string | undefined): SQL | undefined {
  return wanted === undefined
    ? undefined
    : sql`${memories.metadata} -> 'episode' ->> ${field}::text = ${wanted}`;
}

function toItem(memory: MemoryRow, isWhole: boolean): ContextItem {
  const { key, tags, priority, value, parent_key, metadata } = memory;
  const recording = resolveRecordings(metadata.recording);
  return {
    key,
    memory_at: memory.memory_at.toISOString(),
    tags,
    priority,
    ...(isWhole ? { value } : { summary: summaryOf(memory) }),
    ...(memory.kind === "primer" && { is_primer: true, value }),
    ...(parent_key !== null && { parent_key }),
    ...(metadata.episode ? { episode: metadata.episode } : {}),
    ...(recording.length > 0 && { recording }),
  };
}
