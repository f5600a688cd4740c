import { and, eq, gt, lt, ne, type SQL, sql } from "drizzle-orm";
import type { ParsedInput } from "@/lib/contract/declare";
import { CairnError } from "@/lib/contract/errors";
import { type Held, MAX_BATCH } from "@/lib/contract/schemas/memory";
import * as contract from "@/lib/contract/write-tools";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { announceIfHeld } from "@/lib/core/memory/gate/gate";
import { memoryColumns, visible } from "@/lib/core/memory/rows/lookup";
import { reviseMemories } from "@/lib/core/memory/write/write";
import { anyOf } from "@/lib/db/by-bank";
import { memories } from "@/lib/db/schema/memories";

export const ARCHIVED = { is_archived: true, tier: "longterm" } as const;

const HOUR_MS = 3_600_000;

export const archiveMemories = implement(contract.archiveMemories, async (ctx, input) => {
  const filter = filterOf(ctx, input);
  const archived_keys: string[] = [];
  const held: Held[] = [];

  let after: string | undefined;
  do {
    const batch = await ctx.db
      .select(memoryColumns)
      .from(memories)
      .where(and(filter, after === undefined ? undefined : gt(memories.key, after)))
      .orderBy(memories.key)
      .limit(MAX_BATCH);
    const written = await reviseMemories(
      ctx,
      batch.map((current) => ({ current, fields: ARCHIVED })),
      { hold: "review" },
    );
    archived_keys.push(...written.memories.map((memory) => memory.key));
    held.push(...written.held);
    after = batch[MAX_BATCH - 1]?.key;
  } while (after !== undefined);

  if (archived_keys.length === 0) announceIfHeld(held);
  return { archived_count: archived_keys.length, archived_keys, ...(held.length > 0 && { held }) };
});

/** An empty list matches nothing. It never means "no filter", which would archive more than was asked. */
function filterOf(ctx: BankContext, input: ParsedInput<typeof contract.archiveMemories>): SQL | undefined {
  const { keys, older_than_hours: hours, from_tier, tags } = input;
  const asked = and(
    keys && anyOf(memories.key, keys),
    hours === undefined ? undefined : lt(memories.memory_at, new Date(ctx.now.getTime() - hours * HOUR_MS)),
    from_tier && eq(memories.tier, from_tier),
    tags && sql`${memories.tags} && ${sql.param(tags)}::text[]`,
  );
  if (!asked)
    throw new CairnError(
      "invalid_input",
      "Say what to archive, with at least one of keys, older_than_hours, from_tier and tags.",
    );
  return and(
    visible(ctx),
    eq(memories.is_archived, false),
    ne(memories.retention_policy, "permanent"),
    asked,
  );
}
