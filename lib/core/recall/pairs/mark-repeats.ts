import { sql } from "drizzle-orm";
import type { Context } from "@/lib/core/kernel/context/context";
import { runPrepared } from "@/lib/core/kernel/request/prepared";
import { eachMemory } from "@/lib/db/by-bank";
import { AS_WRITTEN } from "@/lib/db/planner";
import type { Candidate } from "../signals/candidate";
import { isUnsettled, mayBePaired } from "./facts";

type Link = { bank_id: string; older_id: string; newer_id: string };

/** Points each of these results that says the same as a better one at the best of them. They come best first. */
export async function markRepeats(ctx: Context, results: Candidate[]): Promise<void> {
  const facts = results.filter(mayBePaired);
  if (facts.length < 2) return;
  const links = await runPrepared<Link>(
    ctx,
    sql`select link.* from ${eachMemory(facts)} result, lateral (
      select bank_id, older_id, newer_id from pairs
      where pairs.bank_id = result.bank_id and newer_id = result.id and reason = 'repeats' and ${isUnsettled(sql`result.bank_id`)}
      ${AS_WRITTEN}) link`,
  );
  // Copies are stored as a chain, which may lead through one that is no result.
  const parents = new Map<string, string>();
  const groupOf = (name: string): string => {
    const parent = parents.get(name);
    return parent === undefined ? name : groupOf(parent);
  };
  for (const { bank_id, older_id, newer_id } of links) {
    const [one, other] = [groupOf(bank_id + newer_id), groupOf(bank_id + older_id)];
    if (one !== other) parents.set(one, other);
  }
  const best = new Map<string, Candidate>();
  for (const candidate of facts) {
    const group = groupOf(candidate.bankId + candidate.id);
    if (best.has(group)) candidate.repeats = best.get(group);
    else best.set(group, candidate);
  }
}
