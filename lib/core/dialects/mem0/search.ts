import { and } from "drizzle-orm";
import * as contract from "@/lib/contract/mem0";
import { byteLength } from "@/lib/contract/utf8";
import type { Context } from "@/lib/core/kernel/context/context";
import { recordRecall } from "@/lib/core/kernel/metrics";
import { implement } from "@/lib/core/kernel/request/implement";
import { findWholePage } from "@/lib/core/memory/rows/page-bytes";
import { type Ranking, rankMemories } from "@/lib/core/recall/rank";
import { MAX_BANKS } from "@/lib/core/recall/search/open-banks";
import type { Search } from "@/lib/core/recall/search/search";
import type { Candidate } from "@/lib/core/recall/signals/candidate";
import type { TracedMemory } from "@/lib/core/recall/traces/trace-rows";
import { writeTrace } from "@/lib/core/recall/traces/write-trace";
import { anyOf } from "@/lib/db/by-bank";
import { memories } from "@/lib/db/schema/memories";
import { filterSql } from "./filter-sql";
import { type Filter, parseFilter } from "./parse-filter";
import { currentIn, type Place, placesWith } from "./places";
import { presenterFor } from "./present";
import { placesReachedBy } from "./reach";

type Asked = Omit<Search, "banks" | "where">;

function rankIn(ctx: Context, places: Place[], filter: Filter, asked: Asked): Promise<Ranking> {
  return rankMemories(ctx, {
    ...asked,
    banks: places.map((bank) => ({ bank })),
    where: filterSql(filter, places),
  });
}

/** A user can have more runs than one ranking takes banks. They are then ranked in groups, and the best of each go on. */
async function narrow(ctx: Context, places: Place[], filter: Filter, asked: Asked): Promise<Place[]> {
  if (places.length <= MAX_BANKS) return places;
  const best = new Set<string>();
  for (let start = 0; start < places.length; start += MAX_BANKS) {
    const { ranked } = await rankIn(ctx, places.slice(start, start + MAX_BANKS), filter, {
      ...asked,
      budget: "mid",
    });
    const found = [...new Set(ranked.slice(0, asked.limit).map(({ bankId }) => bankId))];
    for (const id of found.slice(0, MAX_BANKS / 2)) best.add(id);
  }
  return narrow(
    ctx,
    places.filter(({ id }) => best.has(id)),
    filter,
    asked,
  );
}

function traced({ id, bankId, version, score, signals }: Candidate): TracedMemory {
  return { id, bank_id: bankId, version, score, signals, outcome: "kept" };
}

export const searchMem0Memories = implement(
  contract.searchMem0Memories,
  async (ctx, { query, filters, top_k, threshold, rerank, latest_only, now }) => {
    const startedAt = performance.now();
    const filter = parseFilter(filters);
    const reached = await placesReachedBy(ctx, filter);
    const holding = await placesWith(ctx, reached, and(currentIn(ctx, reached), filterSql(filter, reached)));
    const asked: Asked = {
      query,
      budget: rerank ? "high" : "mid",
      limit: top_k,
      now: now ? new Date(now) : undefined,
    };
    const places = await narrow(ctx, holding, filter, asked);
    const { ranked, notes } = await rankIn(ctx, places, filter, asked);

    // Mem0's scores run from 0 to 1.
    const unit = Math.max(1, ranked[0]?.score ?? 0);
    const kept = ranked
      .filter(({ score, outdatedBy }) => score / unit >= threshold && !(latest_only && outdatedBy))
      .slice(0, top_k);
    const isKept = and(
      currentIn(ctx, places),
      anyOf(
        memories.id,
        kept.map(({ id }) => id),
      ),
    );
    const rows = await findWholePage(ctx, {
      where: isKept,
      orderBy: [memories.id.getSQL()],
      limit: top_k,
      isAcrossBanks: places.length !== 1,
    });
    const shown = new Map(rows.map(presenterFor(places)).map((memory) => [memory.id, memory]));

    const block = kept.map(({ text }) => text).join("\n");
    await writeTrace(ctx, {
      kind: "recall",
      // A trace shows in each of its banks, so those of runs that gave nothing are left out.
      banks: places.filter(({ id, parent_id }) => !parent_id || kept.some(({ bankId }) => bankId === id)),
      query,
      request: { budget: asked.budget, max_tokens: Math.max(1, byteLength(block)), tags: [] },
      delivered: kept.map(traced),
      leftOut: [],
      block,
      notes,
      startedAt,
    });
    recordRecall(ctx.cairn, {
      empty: kept.length === 0,
      degraded: notes.length > 0,
      tokens: byteLength(block),
    });
    for (const note of notes) ctx.warn?.(note);
    return {
      results: kept.flatMap(({ id, score }) => {
        const memory = shown.get(id);
        return memory ? [{ ...memory, score: score / unit }] : [];
      }),
    };
  },
  { ignoresTraces: true },
);
