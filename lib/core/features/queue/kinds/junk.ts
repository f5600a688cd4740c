import { sql } from "drizzle-orm";
import type { QueueItem } from "@/lib/contract/schemas/queue";
import { isFact } from "@/lib/core/recall/pairs/facts";
import { whyJunk } from "../junk/why-junk";
import { firstWaiting, inBanks, isDismissed, isShown, type Scope, type Waiting } from "../scope";
import { readPlaces, readShown } from "../shown";

export async function likelyJunk({ ctx, curated }: Scope): Promise<Waiting> {
  const found = await firstWaiting<{ bank_id: string; id: string; finding_id: string }>(ctx, {
    candidates: sql`select bank_id, memory_id as id, 'junk-' || memory_id as finding_id from junk_memories
      where ${inBanks(curated)}`,
    order: sql`id`,
    as: "junk",
    waits: sql`${isShown(ctx, sql`junk.bank_id`, sql`junk.id`, isFact(sql`junk.bank_id`))}
      and not ${isDismissed(sql`junk.bank_id`, sql`junk.finding_id`)}`,
  });

  async function load(limit: number): Promise<QueueItem[]> {
    const rows = found.slice(0, limit);
    const [placeOf, memoryOf] = [await readPlaces(ctx, rows), await readShown(ctx, rows)];
    return rows.flatMap((row) => {
      const { bank_id, id, finding_id } = row;
      const memory = memoryOf(bank_id, id);
      if (!memory) return [];
      const explanation = whyJunk(memory.excerpt) ?? "It seems to say nothing.";
      return {
        kind: "junk",
        id: `${bank_id}/${finding_id}`,
        ...placeOf(row),
        finding_id,
        memory,
        explanation,
      };
    });
  }
  return { count: found.length, load };
}
