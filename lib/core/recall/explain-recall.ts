import { sql } from "drizzle-orm";
import type { Output } from "@/lib/contract/declare";
import * as contract from "@/lib/contract/recall";
import type { RecallRequest, WhyNotReason } from "@/lib/contract/schemas/recall";
import { can } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { openBank } from "@/lib/core/kernel/request/open-bank";
import { NOT_WITHHELD } from "@/lib/core/memory/rows/live";
import { memoryNotFound } from "@/lib/core/memory/rows/lookup";
import { type Assembled, assembleRecall } from "./assemble";
import { CANDIDATES } from "./gather/gather";
import { type Filter, filtersFor } from "./search/search";

type Answer = Output<typeof contract.explainRecall>;
type Subject = { tags: string[]; tier: string; ordinal: number | null; passes: boolean[] };

export const explainRecall = implement(contract.explainRecall, async (ctx, { memory, ...request }) => {
  const home = await openBank(ctx, memory.bank, { access: "public" });
  const assembled = await assembleRecall(ctx, request);
  const { search, ranking } = assembled;
  const place = search.banks.findIndex(({ bank }) => bank.id === home.bank.id);
  const searched = search.banks[place];
  const filters = searched ? filtersFor(search, searched, ctx.now) : [];
  const subject = await readSubject(home, memory.id, filters);

  if (!searched) return unranked("bank", `It is in ${home.bank.name}, which this recall does not search.`);
  const placed = explainPlace(assembled, request, memory.id);
  if (placed) return placed;
  const failed = filters.find((_, index) => !subject.passes[index]);
  if (failed) return unranked(failed.reason, explainFilter(failed.reason, subject, home));

  const isHit = ranking.index?.hits.best(
    1,
    (bank, ordinal) => bank === place && ordinal === subject.ordinal,
  ).length;
  if (!isHit)
    return unranked(
      "no_match",
      "It passes every filter, but it shares no searched word or date with the query.",
    );
  const examined = Math.max(CANDIDATES[search.budget], search.limit);
  return unranked(
    "budget",
    `It matches, but at least ${examined} memories match better, and budget ${search.budget} examines no more. Raise the budget or sharpen the query.`,
  );
});

function unranked(reason: WhyNotReason, explanation: string): Answer {
  return { reason, explanation, rank: null };
}

async function readSubject(ctx: BankContext, id: string, filters: Filter[]): Promise<Subject> {
  const isStranger = ctx.bank.role === "public";
  const { rows } = await ctx.db.execute<Subject>(sql`
    select tags, tier, array[${sql.join(
      filters.map((filter) => filter.passes),
      sql`, `,
    )}]::boolean[] as passes,
      (select ordinal from passages where bank_id = ${ctx.bank.id} and memory_id = memories.id and number = 0) as ordinal
    from memories where bank_id = ${ctx.bank.id} and id = ${id}
      and (not is_sensitive or ${can(ctx.actor, "memory:sensitive") && !isStranger}) and (${NOT_WITHHELD} or ${!isStranger})`);
  if (!rows[0]) throw memoryNotFound(`this bank has no id ${id}. It may have been deleted`);
  return rows[0];
}

/** The answer for a memory that was loaded as a primer or scored. */
function explainPlace(
  { reply, ranking, search }: Assembled,
  request: RecallRequest,
  id: string,
): Answer | undefined {
  const index = [...ranking.ranked, ...ranking.weak].findIndex((candidate) => candidate.id === id);
  const rank = index === -1 ? null : index + 1;
  const standing = rank === null ? "It is loaded as a primer" : `It ranks ${rank}`;
  const answer = (reason: WhyNotReason, rest: string): Answer => ({
    reason,
    rank,
    explanation: `${standing}, ${rest}`,
  });
  const cap = `the cap of ${request.max_tokens} bytes`;

  switch ([...reply.primers, ...reply.results].find((result) => result.id === id)?.outcome) {
    case "kept":
      return answer("recalled", "and the block holds it.");
    case "truncated":
      return answer("truncated", `and the block holds only part of it, because it reached ${cap}.`);
    case "cut":
      return answer("cap", `but what comes before it fills ${cap}. Raise the cap.`);
    case "unrelated":
      return answer("unrelated", "but it has too little to do with the query for the block.");
    case "repeated":
      return answer("repeated", "but a memory that ranks higher says the same.");
  }
  if (rank === null) return undefined;
  if (index < ranking.ranked.length) return answer("limit", `past the limit of ${search.limit} results.`);
  return answer("weak", "but it scores so far below the best match that it is dropped as noise.");
}

function explainFilter(reason: WhyNotReason, { tags, tier }: Subject, { bank }: BankContext): string {
  const tagged = tags.length === 0 ? "It has no tags" : `Its tags are ${tags.join(", ")}`;
  const policy =
    bank.kind === "project"
      ? "A project bank gives only memories on main or on a branch that you name, with every other tag that you name."
      : "It lacks a tag that this recall requires.";
  const explanations: Partial<Record<WhyNotReason, string>> = {
    archived: "It is archived. Restore it to have it recalled.",
    expired: "It has expired.",
    withheld: "It is pending review, rejected or superseded.",
    sensitive: "It is marked sensitive, and this recall does not ask for sensitive memories.",
    primer: "It is a primer, and primers are never ranked. Name it under primers.",
    tags: `${tagged}. ${policy}`,
    tier: `It is in the ${tier} tier, and this recall asks for another.`,
    time: "Its time is outside the range that this recall asks for.",
  };
  return explanations[reason] ?? "A filter keeps it out.";
}
