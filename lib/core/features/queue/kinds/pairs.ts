import { type SQL, sql } from "drizzle-orm";
import type { QueueItem } from "@/lib/contract/schemas/queue";
import { EXPLANATIONS } from "@/lib/core/features/curation/conflicts/list-conflicts";
import { IS_CONFLICT, IS_DUPLICATE, isUnsettled } from "@/lib/core/recall/pairs/facts";
import type { pairs } from "@/lib/db/schema/pairs";
import { firstWaiting, inBanks, isShown, type Scope, type Waiting } from "../scope";
import { readPlaces, readShown } from "../shown";

/** The oldest come first, so that a fact which changed twice is settled in the order in which it changed. */
async function waitingPairs(
  { ctx, curated }: Scope,
  kind: "conflict" | "repeat",
  isOfKind: SQL,
): Promise<Waiting> {
  const isInUse = (id: SQL): SQL => isShown(ctx, sql`pairs.bank_id`, id);
  const found = await firstWaiting<typeof pairs.$inferSelect>(ctx, {
    candidates: sql`select * from pairs where is_on_one_branch and not is_dormant and ${isOfKind} and ${inBanks(curated)}`,
    order: sql`older_id, newer_id`,
    as: "pairs",
    waits: sql`${isUnsettled(sql`pairs.bank_id`)} and ${isInUse(sql`pairs.older_id`)} and ${isInUse(sql`pairs.newer_id`)}`,
  });

  async function load(limit: number): Promise<QueueItem[]> {
    const rows = found.slice(0, limit);
    const placeOf = await readPlaces(ctx, rows);
    const memoryOf = await readShown(
      ctx,
      rows.flatMap(({ bank_id, older_id, newer_id }) => [older_id, newer_id].map((id) => ({ bank_id, id }))),
    );
    return rows.flatMap((row) => {
      const [older, newer] = [memoryOf(row.bank_id, row.older_id), memoryOf(row.bank_id, row.newer_id)];
      if (!older || !newer) return [];
      const id = `${row.bank_id}/${older.id}/${newer.id}`;
      return {
        kind,
        id,
        ...placeOf(row),
        older,
        newer,
        explanation: EXPLANATIONS[row.reason],
        suggestion: row.proposal,
      };
    });
  }
  return { count: found.length, load };
}

export function conflicts(scope: Scope): Promise<Waiting> {
  return waitingPairs(scope, "conflict", IS_CONFLICT);
}

export function repeats(scope: Scope): Promise<Waiting> {
  return waitingPairs(scope, "repeat", IS_DUPLICATE);
}
