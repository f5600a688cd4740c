import { and, desc, eq, sql } from "drizzle-orm";
import * as contract from "@/lib/contract/browse";
import type { FoundMemory } from "@/lib/contract/schemas/browse";
import type { MemoryPreview } from "@/lib/contract/schemas/memory";
import { can } from "@/lib/core/kernel/access/actor";
import type { OpenedBank } from "@/lib/core/kernel/access/bank-role";
import type { Context } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { focusOn } from "@/lib/core/kernel/text/focus";
import { termsAndStems } from "@/lib/core/kernel/text/stems";
import { EXCERPT_LENGTH, previewColumns, toPreview } from "@/lib/core/memory/read/list-memories";
import { contentFilters } from "@/lib/core/memory/rows/filters";
import { readableBy } from "@/lib/core/memory/rows/lookup";
import { branchOf } from "@/lib/core/recall/pairs/facts";
import { rankMemories } from "@/lib/core/recall/rank";
import { listCallersBanks, MAX_BANKS, openBanksToSearch } from "@/lib/core/recall/search/open-banks";
import { checkQuery } from "@/lib/core/recall/search/query";
import type { Candidate } from "@/lib/core/recall/signals/candidate";
import { describeCorrection } from "@/lib/core/recall/text-index/correct-typos";
import { matchedTerms } from "@/lib/core/recall/text-index/search-index";
import { anyOf } from "@/lib/db/by-bank";
import { bankStates, banks as bankTable } from "@/lib/db/schema/banks";
import { memories } from "@/lib/db/schema/memories";
import { findLiterally, type Place, partsOf } from "./find-literally";

type Terms = ReadonlyMap<string, number>;

const WORD = /[\p{L}\p{N}\p{M}]{1,64}/gu;

const nameOf = ({ bank_id, id }: Place): string => bank_id + id;
const placeOf = ({ bankId, id }: Candidate): Place => ({ bank_id: bankId, id });

/** A person's search must not fail for having many banks, so past the limit it covers those in use. */
async function banksFor(
  ctx: Context,
  refs: string[],
  all: boolean,
): Promise<[OpenedBank[], notes: string[]]> {
  const { banks: named, missing } = await openBanksToSearch(ctx, refs);
  const others = all ? await listCallersBanks(ctx, [desc(bankStates.changed_at), desc(bankTable.id)]) : [];
  const banks = new Map([...named, ...others.slice(0, MAX_BANKS)].map((bank) => [bank.id, bank]));
  const notes = missing.map((name) => `There is no bank named ${JSON.stringify(name)} yet.`);
  if (others.length > MAX_BANKS) notes.push(`Searched the ${MAX_BANKS} banks that changed last.`);
  return [[...banks.values()], notes];
}

async function loadPreviews(
  ctx: Context,
  places: Place[],
  part?: string,
): Promise<Map<string, MemoryPreview>> {
  if (places.length === 0) return new Map();
  const distinct = (field: keyof Place): string[] => [...new Set(places.map((place) => place[field]))];
  const rows = await ctx.db
    .select(previewColumns(part))
    .from(memories)
    .where(
      and(anyOf(memories.bank_id, distinct("bank_id")), anyOf(memories.id, distinct("id")), readableBy(ctx)),
    );
  return new Map(rows.map((row) => [nameOf(row), toPreview(row)]));
}

/** The words of a text that stand for one of the terms, such as "Deploys" for "deploy". */
function wordsMatching(text: string, terms: Terms): string[] {
  if (terms.size === 0) return [];
  return [...new Set(text.match(WORD))].filter((word) => {
    const forms = termsAndStems(word);
    return [...forms.terms, ...forms.stems].some((term) => terms.has(term));
  });
}

/** A long memory is shown from the passage that ranked, unless its start has a match too. */
function excerptOf({ excerpt }: MemoryPreview, candidate: Candidate | undefined, terms: Terms): string {
  if (!candidate || excerpt.length < EXCERPT_LENGTH || wordsMatching(excerpt, terms).length > 0)
    return excerpt;
  const passage = focusOn(candidate.text, terms, EXCERPT_LENGTH / 2).replace(/^…/, "");
  const shown = [...passage].slice(0, EXCERPT_LENGTH).join("");
  return wordsMatching(shown, terms).length > 0 ? `…${shown}` : excerpt;
}

export const searchMemories = implement(contract.searchMemories, async (ctx, input) => {
  const { exact, scope, kind, limit } = input;
  checkQuery(input.query, ctx.cairn.settings.limits);
  const query = exact ? input.query : input.query.trim();
  const where = and(contentFilters(ctx, memories, input), kind && eq(memories.kind, kind)) ?? sql`true`;
  const [banks, notes] = await banksFor(ctx, input.banks, input.all_banks ?? input.banks.length === 0);

  // Archived memories are in no index, so they are found only by their text.
  const ranking = await rankMemories(ctx, {
    banks: exact || scope === "archived" ? [] : banks.map((bank) => ({ bank })),
    query,
    budget: "mid",
    limit: limit + 1,
    where,
    includeSensitive: can(ctx.actor, "memory:sensitive"),
    timeZone: input.time_zone,
    // A prompt gains from the lines around a match. In a list they would look like wrong results.
    signals: { neighbours: false, document: false },
  });
  // Something is always nearest in meaning. Without a word in common, it must be relevant to be listed.
  const ranked = ranking.ranked
    .filter(({ isRelevant, matches, elsewhere }) => isRelevant || matches.size > 0 || elsewhere > 0)
    .slice(0, limit + 1);
  const parts = exact ? [query].filter(Boolean) : partsOf(query);
  const literal =
    ranked.length > limit
      ? []
      : await findLiterally(ctx, { banks, parts, scope, kind, where, limit: limit + 1 });

  const places = [...new Map([...ranked.map(placeOf), ...literal].map((at) => [nameOf(at), at])).values()];
  const shown = places.slice(0, limit);
  const later = ranked.flatMap(({ outdatedBy }) => (outdatedBy ? placeOf(outdatedBy) : []));
  const previews = await loadPreviews(ctx, [...shown, ...later], parts[0]);
  const candidates = new Map(ranked.map((candidate) => [nameOf(placeOf(candidate)), candidate]));
  const names = new Map(banks.map(({ id, name }) => [id, name]));
  const terms = matchedTerms(ranking.index);

  function present(place: Place): FoundMemory[] {
    const preview = previews.get(nameOf(place));
    if (!preview) return [];
    const candidate = candidates.get(nameOf(place));
    const excerpt = excerptOf(preview, candidate, terms);
    const newer = candidate?.outdatedBy && previews.get(nameOf(placeOf(candidate.outdatedBy)));
    const summary = preview.summary?.slice(0, EXCERPT_LENGTH).toWellFormed() ?? null;
    const text = [excerpt, summary, preview.key].join("\n");
    const words = wordsMatching(text, terms);
    const literally = parts.filter((part) => text.toLowerCase().includes(part.toLowerCase()));
    return [
      {
        ...preview,
        excerpt,
        summary,
        bank_name: names.get(place.bank_id) ?? "",
        matched: [...new Set([...words, ...literally])],
        // What a branch has changed is still true of main.
        is_outdated: newer !== undefined && branchOf(newer.tags) === branchOf(preview.tags),
      },
    ];
  }

  return {
    memories: shown.flatMap(present),
    has_more: places.length > limit,
    notes: [...notes, ...(ranking.index?.corrections ?? []).map(describeCorrection), ...ranking.notes],
  };
});
