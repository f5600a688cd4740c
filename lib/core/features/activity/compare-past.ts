import { type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import * as contract from "@/lib/contract/activity";
import { CairnError } from "@/lib/contract/errors";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import type { MemoryState } from "@/lib/db/schema/events";
import { loadExcerpts, SAYING, toSnapshot, versionsIn } from "./contents";
import { countGone, isPruned, keyFilter, moment, statesAt } from "./past-states";

type Difference = "added" | "changed" | "archived";
type Row = { id: string; key: string; change: Difference; earlier: MemoryState | null; later: MemoryState };

/** The contents of a state in `statesAt`, as a table of one row, or of none if they were pruned. */
function versionOf(ctx: BankContext, state: SQL): SQL {
  const wanted = sql`bank_id = ${ctx.bank.id} and version = (${state} ->> 'version')::int`;
  const columns = sql`${SAYING} as saying, memory_at, written_at`;
  return sql`(
    select ${columns} from memories where id = past.id and ${wanted}
    union all select ${columns} from memory_versions where memory_id = past.id and ${wanted} limit 1)`;
}

/**
 * Whether a memory reads differently at the two moments. A version's number does not count, nor does the time that
 * it got merely by being written, and what was both added and archived in between is in the bank at neither.
 */
function differsIn(ctx: BankContext): SQL {
  return sql`case
    when earlier is null then later @> '{"is_archived": false}'
    when earlier - 'version' - 'labels' <> later - 'version' - 'labels' then true
    when (earlier -> 'labels') - 'run_id' - 'source_task_id' <> (later -> 'labels') - 'run_id' - 'source_task_id' then true
    when earlier -> 'version' = later -> 'version' then false
    else not exists (
      select from ${versionOf(ctx, sql`earlier`)} as was, ${versionOf(ctx, sql`later`)} as became
      where was.saying = became.saying and became.memory_at in (was.memory_at, became.written_at)) end`;
}

const change = sql`case
  when earlier is null then 'added'
  when later @> '{"is_archived": true}' and earlier @> '{"is_archived": false}' then 'archived'
  else 'changed' end`;

export const comparePast = implement(
  contract.comparePast,
  async (ctx, input) => {
    if (input.to && Date.parse(input.from) > Date.parse(input.to))
      throw new CairnError("invalid_input", "from is later than to. Swap them.");
    const from = moment(input.from);
    const to = input.to ? moment(input.to) : sql`'infinity'::timestamptz`;
    const differs = differsIn(ctx);
    const wanted = keyFilter(ctx, input, readCursor(input.cursor, z.string()));
    const found = await ctx.db.execute<Row>(sql`
      select id, key, earlier, later, ${change} as change from ${statesAt(ctx, from, to, wanted)}
      where ${differs} order by key limit ${input.limit + 1}`);
    const { rows, next_cursor } = toPage(found.rows, input.limit, (row) => row.key);
    const contentsOf = await loadExcerpts(
      ctx,
      rows.flatMap(({ id, earlier, later }) => versionsIn(ctx.bank.id, id, [earlier, later])),
    );

    const counted = await ctx.db.execute<{ change: Difference; count: number; pruned: number }>(sql`
      select ${change} as change, count(*)::int as count,
        (count(*) filter (where ${isPruned(ctx, sql`earlier`)} or ${isPruned(ctx, sql`later`)}))::int as pruned
      from ${statesAt(ctx, from, to)} where ${differs} group by 1`);
    const counts = { added: 0, changed: 0, archived: 0 };
    for (const row of counted.rows) counts[row.change] = row.count;
    return {
      changes: rows.map(({ earlier, later, ...row }) => ({
        ...row,
        before: earlier && toSnapshot(earlier, contentsOf(row.id, earlier.version, ctx.bank.id)),
        after: toSnapshot(later, contentsOf(row.id, later.version, ctx.bank.id)),
      })),
      counts,
      gaps: {
        deleted: await countGone(ctx, from, to),
        pruned: counted.rows.reduce((sum, row) => sum + row.pruned, 0),
      },
      next_cursor,
    };
  },
  { transaction: "snapshot" },
);
