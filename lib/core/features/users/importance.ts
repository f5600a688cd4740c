import type { Actor } from "@/lib/core/kernel/access/actor";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { withContext } from "@/lib/core/kernel/request/scope";
import { rankMemories } from "@/lib/core/recall/rank";
import { checkQuery } from "@/lib/core/recall/search/query";
import { findSessionBank, findUserBank, TO_READ } from "./banks";

const MOST_RELEVANT = 200;

export interface Weighed {
  id: string;
  is_locked: boolean;
  priority: number;
  updated_at: string;
}

export interface Relevance {
  /** The facts that match the query, best first. */
  ids: string[];
  notes: string[];
}

/** Ranks a user's and a session's facts as a recall would. It may wait for a model, so it runs outside the load's transaction. */
export async function findRelevant(
  cairn: Cairn,
  actor: Actor,
  input: { user: string; session?: string; query?: string; include_sensitive: boolean },
): Promise<Relevance> {
  const { user, session, query, include_sensitive: includeSensitive } = input;
  if (!query) return { ids: [], notes: [] };
  checkQuery(query, cairn.settings.limits);
  return withContext(cairn, { actor, surface: "library", operation: "user.context" }, "none", async (ctx) => {
    const userCtx = await findUserBank(ctx, user, TO_READ);
    const sessionCtx =
      userCtx && session !== undefined ? await findSessionBank(userCtx, session, TO_READ) : null;
    const banks = [userCtx, sessionCtx].flatMap((opened) => (opened ? [{ bank: opened.bank }] : []));
    const search = { banks, query, includeSensitive, limit: MOST_RELEVANT };
    const { ranked, notes } = await rankMemories(ctx, { ...search, budget: "mid" });
    return { ids: ranked.slice(0, MOST_RELEVANT).map(({ id }) => id), notes };
  });
}

function byPriorityThenRecency(a: Weighed, b: Weighed): number {
  return b.priority - a.priority || (a.updated_at + a.id < b.updated_at + b.id ? 1 : -1);
}

/**
 * Locked facts first. Then the best matches take turns with the facts of highest priority and latest change,
 * so that a query which matches hundreds cannot push out an allergy that it does not mention.
 */
export function byImportance<Fact extends Weighed>(
  facts: readonly Fact[],
  relevant: readonly string[],
): Fact[] {
  const byId = new Map(facts.map((fact) => [fact.id, fact]));
  const matches = relevant.flatMap((id) => byId.get(id) ?? []);
  const standing = facts.toSorted(byPriorityThenRecency);
  const inTurns = [...new Set(standing.flatMap((fact, place) => [matches[place] ?? fact, fact]))];
  return inTurns.sort((a, b) => Number(b.is_locked) - Number(a.is_locked));
}
