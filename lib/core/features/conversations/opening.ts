import { and, desc, eq, sql } from "drizzle-orm";
import type { RecallResult } from "@/lib/contract/schemas/recall";
import type { Context } from "@/lib/core/kernel/context/context";
import { isFact, isUnsettled } from "@/lib/core/recall/pairs/facts";
import { type LoadedPrimer, loadPrimers } from "@/lib/core/recall/primers/load-primers";
import { eligibleIn, type Search, type SearchedBank } from "@/lib/core/recall/search/search";
import { memories } from "@/lib/db/schema/memories";
import { asResult, pickedColumns } from "./pick";

const MOST = { primers: 64, memories: 5 };
const USUAL_PRIORITY = 50;
/** A longer one waits for a prompt that it is relevant to. */
const LONGEST_MEMORY = 800;

export interface Opening {
  primers: LoadedPrimer[];
  rows: RecallResult[];
}

export function guidance(branchTag: string | undefined): string {
  const tie = branchTag
    ? ` Every branch recalls it, unless you tie it to this one with the tag ${branchTag}.`
    : "";
  return [
    "Call Cairn's remember tool when the user corrects you or states a preference, or when you learn something about this repository that its code and history do not show.",
    `Save one lesson at a time, in words that will make sense later, and never a secret.${tie}`,
  ].join("\n");
}

/** The bank's primers, and the memories that a person has raised or locked, then the latest. None is outdated. */
export async function loadOpening(ctx: Context, searched: SearchedBank): Promise<Opening> {
  const search: Search = { banks: [searched], query: "", budget: "low", limit: MOST.memories };
  const primers = await ctx.db
    .select({ key: memories.key })
    .from(memories)
    .where(
      and(
        eq(memories.bank_id, searched.bank.id),
        eq(memories.kind, "primer"),
        eq(memories.is_archived, false),
      ),
    )
    .orderBy(desc(memories.priority), memories.key)
    .limit(MOST.primers);

  const eligible = eligibleIn(search, searched, ctx.now);
  // The parts of an imported rule file are left out, because the client loads that file itself.
  const standsOut = sql`(${memories.priority} > ${USUAL_PRIORITY} or ${memories.is_locked})`;
  const isOutdated = sql`exists (
    select from pairs where pairs.bank_id = ${searched.bank.id} and pairs.older_id = memories.id and ${isUnsettled(searched.bank.id)}
      and exists (select from memories where memories.id = pairs.newer_id and ${eligible}))`;
  const rows = await ctx.db
    .select(pickedColumns(LONGEST_MEMORY * 4))
    .from(memories)
    .where(
      sql`${eligible} and ${memories.status} is null and not ${isOutdated}
        and (${standsOut} or (${isFact(searched.bank.id)} and length(${memories.value} #>> '{}') <= ${LONGEST_MEMORY}))`,
    )
    .orderBy(desc(memories.priority), desc(memories.is_locked), desc(memories.memory_at), desc(memories.id))
    .limit(MOST.memories);

  const keys = primers.map(({ key }) => key);
  return {
    primers: await loadPrimers(ctx, search, keys),
    rows: rows.map((row) => asResult(searched.bank, row)),
  };
}
