import { DateTime } from "luxon";
import { CairnError } from "@/lib/contract/errors";
import { packBlock } from "@/lib/contract/memory-block";
import type { Outcome, Recalled, RecallRequest, RecallResult } from "@/lib/contract/schemas/recall";
import { checkTaskTags, filterForRecall } from "@/lib/contract/task-tags";
import { requirePermission } from "@/lib/core/kernel/access/actor";
import type { Context } from "@/lib/core/kernel/context/context";
import { focusOn } from "@/lib/core/kernel/text/focus";
import { loadPrimers } from "./primers/load-primers";
import { type Ranking, rankMemories } from "./rank";
import { openBanksToSearch } from "./search/open-banks";
import type { Search } from "./search/search";
import type { Candidate } from "./signals/candidate";
import { describeCorrection } from "./text-index/correct-typos";
import { matchedTerms } from "./text-index/search-index";

const DEFAULT_LIMIT = { least: 20, most: 200, bytesEach: 100 };
const LEFT_OUT_SHOWN = 20;

export interface Assembled {
  reply: Recalled;
  /** The best of what was scored and not returned. */
  leftOut: RecallResult[];
  search: Search;
  ranking: Ranking;
}

/** A whole recall, short of recording it: banks, primers, ranking and block. */
export async function assembleRecall(
  ctx: Context,
  request: RecallRequest,
  ownFilters?: Pick<Search, "banks" | "where">,
): Promise<Assembled> {
  checkRequest(ctx, request);
  const { banks, missing } = await openBanksToSearch(ctx, request.banks);
  const tags = { configured: request.tags, tool: request.tool_tags };
  const search: Search = {
    banks: banks.map((bank) => ({ bank, tags: filterForRecall(bank.kind, tags) })),
    query: request.query ?? "",
    budget: request.budget,
    limit: request.limit ?? limitFor(request.max_tokens),
    tier: request.tier,
    after: request.after,
    before: request.before,
    includeSensitive: request.include_sensitive,
    now: request.now === undefined ? undefined : new Date(request.now),
    timeZone: request.time_zone,
    signals: request.signals,
    ...ownFilters,
  };
  const ranking = await rankMemories(ctx, search);
  const primers = await loadPrimers(ctx, search, request.primers);

  const names = new Map(banks.map((bank) => [bank.id, bank.name]));
  const present = (candidate: Candidate, outcome: Outcome): RecallResult =>
    toResult(candidate, names.get(candidate.bankId) ?? "", outcome);
  const best = ranking.ranked.slice(0, search.limit);
  const told = best.filter(({ isRelevant, repeats }) => isRelevant && !repeats);
  const rows = told.map(({ bankId, text, time, outdatedBy }) => ({
    bank: names.get(bankId) ?? "",
    text,
    date: DateTime.fromMillis(time, { zone: request.time_zone ?? "utc" }).toISODate() ?? undefined,
    ...(outdatedBy && { possibly_outdated: true as const }),
  }));
  const packed = packBlock(primers, rows, {
    maxTokens: request.max_tokens,
    fence: request.fence,
    refocus: (text, room) => focusOn(text, matchedTerms(ranking.index), room),
  });
  const fits = new Map(told.map((candidate, index) => [candidate, packed.rows[index]]));
  const outcomeOf = (candidate: Candidate): Outcome =>
    fits.get(candidate) ?? (candidate.isRelevant ? "repeated" : "unrelated");

  const unknownPrimers = request.primers.filter((key) => !primers.some((primer) => primer.key === key));
  const reply: Recalled = {
    results: best.map((candidate) => present(candidate, outcomeOf(candidate))),
    primers: primers.map(({ content: _content, ...primer }, index) => ({
      ...primer,
      outcome: packed.primers[index] ?? "cut",
    })),
    block: packed.block,
    missing_banks: missing,
    notes: [
      ...missing.map((name) => `There is no bank named ${JSON.stringify(name)} yet.`),
      ...unknownPrimers.map((key) => `None of the banks has a primer ${JSON.stringify(key)} with any text.`),
      ...(ranking.index?.corrections ?? []).map(describeCorrection),
      ...ranking.notes,
    ],
  };
  const overLimit = ranking.ranked.slice(search.limit, search.limit + LEFT_OUT_SHOWN);
  const leftOut = [
    ...overLimit.map((candidate) => present(candidate, "over_limit")),
    ...ranking.weak
      .slice(0, LEFT_OUT_SHOWN - overLimit.length)
      .map((candidate) => present(candidate, "weak")),
  ];
  return { reply, leftOut, search, ranking };
}

function checkRequest(ctx: Context, request: RecallRequest): void {
  if (request.query === undefined && request.primers.length === 0) {
    throw new CairnError("invalid_input", "query is required, unless you ask only for primers.");
  }
  if (request.after && request.before && Date.parse(request.after) > Date.parse(request.before)) {
    throw new CairnError("invalid_input", "after is later than before, so nothing could match. Swap them.");
  }
  if (request.include_sensitive) requirePermission(ctx.actor, "memory:sensitive");
  checkTaskTags(request.tool_tags);
}

/** Enough results to fill the block with short memories. */
export function limitFor(maxTokens: number): number {
  const { least, most, bytesEach } = DEFAULT_LIMIT;
  return Math.min(most, Math.max(least, Math.floor(maxTokens / bytesEach)));
}

function toResult(candidate: Candidate, bank: string, outcome: Outcome): RecallResult {
  const { id, key, text, score, signals, version, bankId, documentId, time } = candidate;
  const memory_at = new Date(time).toISOString();
  return {
    id,
    key,
    bank,
    bank_id: bankId,
    text,
    score,
    signals,
    outcome,
    version,
    memory_at,
    document_id: documentId,
    outdated_by: candidate.outdatedBy?.key ?? null,
  };
}
