import { and, count, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import * as contract from "@/lib/contract/health";
import { Id, Time } from "@/lib/contract/schemas/common";
import type { StaleReason } from "@/lib/contract/schemas/health";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { memories } from "@/lib/db/schema/memories";
import { inUse, readPreviews } from "./previews";

const DAY_MS = 86_400_000;
const DEFAULT_DAYS: Record<StaleReason, number> = { working: 7, never_recalled: 30 };

function isStale(reason: StaleReason, cutoff: string): SQL {
  const unused =
    reason === "working"
      ? sql`${memories.tier} = 'working' and coalesce(${memories.last_accessed_at} <= ${cutoff}, true)`
      : sql`${memories.tier} <> 'working' and ${memories.access_count} = 0`;
  // Locking a memory or making it permanent already says that it should stay.
  return sql`${unused} and ${memories.updated_at} <= ${cutoff} and not ${memories.is_locked} and ${memories.retention_policy} <> 'permanent'`;
}

export const listStaleMemories = implement(contract.listStaleMemories, async (ctx, input) => {
  const { reason, days = DEFAULT_DAYS[reason], limit } = input;
  const stale = isStale(reason, new Date(ctx.now.getTime() - days * DAY_MS).toISOString());
  const last = readCursor(input.cursor, z.tuple([Time, Id]));
  const beyond =
    last && sql`(${memories.updated_at}, ${memories.id}) > (${new Date(last[0]).toISOString()}, ${last[1]})`;

  const found = await readPreviews(ctx, and(stale, beyond), { limit: limit + 1, excerptChars: 300 });
  const [counted] = await ctx.db
    .select({ total: count() })
    .from(memories)
    .where(and(inUse(ctx), stale));
  const { rows, next_cursor } = toPage(found, limit, ({ updated_at, id }) => [updated_at, id]);
  return { memories: rows, total: counted?.total ?? 0, days, next_cursor };
});
