import { and, desc, eq, lt, type SQL, sql } from "drizzle-orm";
import { Id } from "@/lib/contract/schemas/common";
import * as contract from "@/lib/contract/traces";
import type { Context } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { firstRows, readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { traces } from "@/lib/db/schema/recall";
import { summaryColumns, toSummary, tracesIn, visibleTraces } from "./visible-traces";

/** A list shows the start of each query; a whole prompt is in the trace itself. */
const QUERY_SHOWN = 500;

export const listTraces = implement(contract.listTraces, async (ctx, input) => {
  const before = readCursor(input.cursor, Id);
  const found = await ctx.db
    .select({ ...summaryColumns(ctx), query: sql<string | null>`left(${traces.query}, ${QUERY_SHOWN})` })
    .from(traces)
    .where(
      and(
        await tracesIn(ctx, input.bank_id),
        input.memory_id ? delivering(ctx, input.memory_id) : undefined,
        input.run_id ? eq(traces.run_id, input.run_id) : undefined,
        input.actor_id ? eq(traces.actor_id, input.actor_id) : undefined,
        input.empty === undefined ? undefined : sql`${traces.delivered} ${input.empty ? sql`= 0` : sql`> 0`}`,
        before ? lt(traces.id, before) : undefined,
      ),
    )
    .orderBy(desc(traces.id))
    .limit(firstRows(input.limit + 1));
  const { rows, next_cursor } = toPage(found, input.limit, (trace) => trace.id);
  return { traces: rows.map(toSummary), next_cursor };
});

function delivering(ctx: Context, memoryId: string): SQL {
  return sql`${traces.id} = any(array(
    select id from traces where delivered_ids && array[${memoryId}::uuid] and ${visibleTraces(ctx)}))`;
}
