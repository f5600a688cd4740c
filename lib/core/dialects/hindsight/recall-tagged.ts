import { and } from "drizzle-orm";
import * as contract from "@/lib/contract/documents";
import { isTaskTag, MAX_TASK_TAGS, type TagFilter } from "@/lib/contract/task-tags";
import { byteLength, cutToBytes } from "@/lib/contract/utf8";
import { recordRecall } from "@/lib/core/kernel/metrics";
import { implement } from "@/lib/core/kernel/request/implement";
import { focusOn } from "@/lib/core/kernel/text/focus";
import { findMemories, visible } from "@/lib/core/memory/rows/lookup";
import { requireRoomFor } from "@/lib/core/memory/rows/page-bytes";
import { toMemory } from "@/lib/core/memory/rows/present";
import { limitFor } from "@/lib/core/recall/assemble";
import { rankMemories } from "@/lib/core/recall/rank";
import type { Candidate } from "@/lib/core/recall/signals/candidate";
import { describeCorrection } from "@/lib/core/recall/text-index/correct-typos";
import { matchedTerms } from "@/lib/core/recall/text-index/search-index";
import type { TracedMemory } from "@/lib/core/recall/traces/trace-rows";
import { writeTrace } from "@/lib/core/recall/traces/write-trace";
import { anyOf } from "@/lib/db/by-bank";
import { memories } from "@/lib/db/schema/memories";

// A shorter scrap of a later result would say nothing.
const SMALLEST_CUT = 160;

interface Fitted extends TracedMemory {
  text: string;
}

function fit(ranked: Candidate[], words: ReadonlyMap<string, number>, maxBytes: number): Fitted[] {
  let room = maxBytes;
  return ranked.map(({ id, bankId, version, score, signals, text: whole }, rank) => {
    const isWhole = byteLength(whole) <= room;
    const cuts = !isWhole && (rank === 0 || room >= SMALLEST_CUT);
    const text = isWhole ? whole : cuts ? cutToBytes(focusOn(whole, words, room), room) : "";
    room = isWhole ? room - byteLength(whole) : 0;
    return {
      id,
      bank_id: bankId,
      version,
      score,
      signals,
      text,
      outcome: isWhole ? "kept" : text ? "truncated" : "cut",
    };
  });
}

/** Lets the playground replay the recall: a task's filter is what its bank's policy makes of these tags. */
function taskTagsIn(filter: TagFilter): string[] {
  if ("tags" in filter) return filter.tags.filter(isTaskTag);
  if ("and" in filter) return filter.and.flatMap(taskTagsIn);
  return "or" in filter ? filter.or.flatMap(taskTagsIn) : [];
}

export const recallTagged = implement(
  contract.recallTagged,
  async (ctx, { query, filter, budget, max_tokens, now }) => {
    const startedAt = performance.now();
    const limit = limitFor(max_tokens);
    const banks = [{ bank: ctx.bank, tags: filter }];
    const ranking = await rankMemories(ctx, {
      banks,
      query,
      budget,
      limit,
      now: now ? new Date(now) : undefined,
    });
    const fitted = fit(ranking.ranked.slice(0, limit), matchedTerms(ranking.index), max_tokens);
    const delivered = fitted.filter(({ outcome }) => outcome !== "cut");
    const isDelivered = anyOf(
      memories.id,
      delivered.map(({ id }) => id),
    );
    // Each result carries its whole memory, of which four fields may be as large as a value.
    const { valueBytes, replyBytes } = ctx.cairn.settings.limits;
    if (delivered.length * 4 * valueBytes > replyBytes)
      await requireRoomFor(ctx, and(visible(ctx), isDelivered), "Lower max_tokens.");

    const block = delivered.map(({ text }) => text).join("");
    await writeTrace(ctx, {
      kind: "recall",
      banks: [ctx.bank],
      query,
      request: {
        budget,
        max_tokens: Math.max(1, max_tokens),
        tags: filter ? [...new Set(taskTagsIn(filter))].slice(0, MAX_TASK_TAGS) : [],
      },
      delivered,
      leftOut: fitted.filter(({ outcome }) => outcome === "cut"),
      block,
      notes: [...(ranking.index?.corrections ?? []).map(describeCorrection), ...ranking.notes],
      startedAt,
    });
    recordRecall(ctx.cairn, {
      empty: delivered.length === 0,
      degraded: ranking.notes.length > 0,
      tokens: byteLength(block),
    });

    const rows = new Map((await findMemories(ctx, isDelivered)).map((row) => [row.id, row]));
    return {
      results: delivered.flatMap(({ id, text }) => {
        const row = rows.get(id);
        return row ? [{ text, memory: toMemory(row) }] : [];
      }),
    };
  },
);
