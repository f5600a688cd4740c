import { and, desc, eq, lt, type SQL, sql } from "drizzle-orm";
import { Id } from "@/lib/contract/schemas/common";
import * as contract from "@/lib/contract/traces";
import { implement } from "@/lib/core/kernel/request/implement";
import { firstRows, readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { banks } from "@/lib/db/schema/banks";
import { traces } from "@/lib/db/schema/recall";
import { IS_ITS_BANK, readSummaries, summaryColumns, tracesIn } from "./visible-traces";

/** A list shows the start of each query; a whole prompt is in the trace itself. */
const QUERY_SHOWN = 500;

export const listTraces = implement(contract.listTraces, async (ctx, input) => {
  const before = readCursor(input.cursor, Id);
  const readable = await tracesIn(ctx, input.bank_id);
  const found = await ctx.db
    .selectDistinctOn([traces.id], {
      ...summaryColumns,
      query: sql<string | null>`left(${traces.query}, ${QUERY_SHOWN})`,
    })
    .from(traces)
    .innerJoin(banks, IS_ITS_BANK)
    .where(
      and(
        readable,
        input.memory_id ? delivering(input.memory_id, readable) : undefined,
        input.run_id ? eq(traces.run_id, input.run_id) : undefined,
        input.actor_id ? eq(traces.actor_id, input.actor_id) : undefined,
        input.empty === undefined ? undefined : sql`${traces.delivered} ${input.empty ? sql`= 0` : sql`> 0`}`,
        before ? lt(traces.id, before) : undefined,
      ),
    )
    .orderBy(desc(traces.id))
    .limit(input.bank_id ? firstRows(input.limit + 1) : input.limit + 1);
  const { rows, next_cursor } = toPage(found, input.limit, (trace) => trace.id);
  const read = await readSummaries(ctx, rows);
  return { traces: rows.map((row) => read(row).summary), next_cursor };
});

/** Found first, or the planner might walk all the traces in order for a memory that few delivered. */
function delivering(memoryId: string, readable: SQL): SQL {
  return sql`${traces.id} = any(array(
    select traces.id from traces join banks on ${IS_ITS_BANK} where delivered_ids && array[${memoryId}::uuid] and ${readable}))`;
}
