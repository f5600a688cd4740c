import { sql } from "drizzle-orm";
import { z } from "zod";
import * as contract from "@/lib/contract/activity";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import type { MemoryState } from "@/lib/db/schema/events";
import { loadContents, loadExcerpts, toSnapshot, versionsIn } from "./contents";
import { countGone, isPruned, keyFilter, moment, statesAt } from "./past-states";

export const viewPast = implement(
  contract.viewPast,
  async (ctx, input) => {
    const at = moment(input.at);
    const isSingle = input.key !== undefined;
    const wanted = isSingle
      ? sql`key = ${input.key}`
      : keyFilter(ctx, input, readCursor(input.cursor, z.string()));
    const found = await ctx.db.execute<{ id: string; key: string; later: MemoryState }>(sql`
      select id, key, later from ${statesAt(ctx, null, at, wanted)} order by key limit ${input.limit + 1}`);
    const { rows, next_cursor } = toPage(found.rows, input.limit, (row) => row.key);
    const contentsOf = await (isSingle ? loadContents : loadExcerpts)(
      ctx,
      rows.flatMap(({ id, later }) => versionsIn(ctx.bank.id, id, [later])),
    );

    const counted = await ctx.db.execute<{ total: number; pruned: number }>(sql`
      select count(*)::int as total, (count(*) filter (where ${isPruned(ctx, sql`later`)}))::int as pruned
      from ${statesAt(ctx, null, at)}`);
    const { total = 0, pruned = 0 } = counted.rows[0] ?? {};
    return {
      memories: rows.map(({ id, key, later }) => ({
        id,
        key,
        snapshot: toSnapshot(later, contentsOf(id, later.version, ctx.bank.id), isSingle),
      })),
      total,
      gaps: { deleted: await countGone(ctx, at, at), pruned },
      next_cursor,
    };
  },
  { transaction: "snapshot" },
);
