import { and, desc, lt, max, min, sql } from "drizzle-orm";
import * as contract from "@/lib/contract/activity";
import { Id } from "@/lib/contract/schemas/common";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { requireMemory } from "@/lib/core/memory/rows/lookup";
import { readSummaries, summaryColumns, visibleTraces } from "@/lib/core/recall/traces/visible-traces";
import { traces } from "@/lib/db/schema/recall";

const QUERY_SHOWN = 500;

export const getExposure = implement(contract.getExposure, async (ctx, { id, limit, cursor }) => {
  await requireMemory(ctx, id);
  const below = readCursor(cursor, Id);
  const delivering = and(sql`${traces.delivered_ids} && array[${id}::uuid]`, visibleTraces(ctx));
  const version = sql<number | null>`(
    select (entry ->> 'version')::int from jsonb_array_elements("traces"."entries") entry
    where entry ->> 'id' = ${id} limit 1)`;

  const recipients = await ctx.db
    .select({
      actor: { type: traces.actor_type, id: traces.actor_id, name: sql<string>`max(${traces.actor_name})` },
      recalls: sql<number>`count(*)::int`,
      versions: sql<number[]>`to_json(array_remove(array_agg(distinct ${version}), null))`,
      first_at: min(traces.at),
      last_at: max(traces.at),
    })
    .from(traces)
    .where(delivering)
    .groupBy(traces.actor_type, traces.actor_id)
    .orderBy(desc(max(traces.at)));
  const found = await ctx.db
    .select({
      ...summaryColumns,
      query: sql<string | null>`left(${traces.query}, ${QUERY_SHOWN})`,
      version,
    })
    .from(traces)
    .where(and(delivering, below ? lt(traces.id, below) : undefined))
    .orderBy(desc(traces.id))
    .limit(limit + 1);
  const { rows, next_cursor } = toPage(found, limit, (trace) => trace.id);
  const read = await readSummaries(ctx, rows);
  return {
    recipients: recipients.map((recipient) => ({
      ...recipient,
      first_at: (recipient.first_at as Date).toISOString(),
      last_at: (recipient.last_at as Date).toISOString(),
    })),
    recalls: rows.map((row) => ({ ...read(row).summary, version: row.version })),
    next_cursor,
  };
});
