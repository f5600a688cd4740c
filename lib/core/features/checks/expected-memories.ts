import { and, sql } from "drizzle-orm";
import type { ExpectedMemories } from "@/lib/contract/schemas/check";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { visible } from "@/lib/core/memory/rows/lookup";
import { anyOf } from "@/lib/db/by-bank";
import { memories } from "@/lib/db/schema/memories";
import type { CheckRow } from "@/lib/db/schema/recall";

const EXCERPT_LENGTH = 160;

/** A check names memories by key, and most keys are generated ids that tell a person nothing. */
export async function expectedMemories(ctx: BankContext, checks: CheckRow[]): Promise<ExpectedMemories> {
  const keys = [...new Set(checks.flatMap((check) => check.expected))];
  if (keys.length === 0) return [];
  return ctx.db
    .select({
      key: memories.key,
      excerpt: sql<string>`left(coalesce(${memories.value} #>> '{}', 'null'), ${EXCERPT_LENGTH})`,
      summary: sql<string | null>`left(${memories.summary}, ${EXCERPT_LENGTH})`,
    })
    .from(memories)
    .where(and(visible(ctx), anyOf(memories.key, keys)));
}
