import { sql } from "drizzle-orm";
import * as contract from "@/lib/contract/health";
import { implement } from "@/lib/core/kernel/request/implement";
import { seenWhole, visibleTraces } from "@/lib/core/recall/traces/visible-traces";
import { FINDING_ID_LENGTH } from "./dismissals";

const DAY_MS = 86_400_000;

type Row = { finding_id: string; query: string; count: number; last_ms: number };

/** A query counts only since it last found something or was dismissed, so one that goes on failing comes back. */
export const listEmptyQueries = implement(
  contract.listEmptyQueries,
  async (ctx, { days, min_count, limit }) => {
    const since = new Date(ctx.now.getTime() - days * DAY_MS).toISOString();
    const wording = sql`btrim(regexp_replace(lower(query), '[[:space:]?!.]+', ' ', 'g'))`;
    const { rows } = await ctx.db.execute<Row>(sql`
    with asked as (
      select at, query, delivered, left(encode(sha256(convert_to(${wording}, 'UTF8')), 'hex'), ${FINDING_ID_LENGTH}) as finding_id
      from traces
      where kind = 'recall' and at >= ${since} and btrim(query) <> '' and ${visibleTraces(ctx)} and ${seenWhole(ctx)}
    ), settled as (
      select finding_id, max(at) as at from (
        select finding_id, at from asked where delivered > 0
        union all select finding_id, at from dismissed_findings where bank_id = ${ctx.bank.id}
      ) moments group by finding_id
    )
    select finding_id, min(query collate "C") as query, count(*)::int as count, (extract(epoch from max(asked.at)) * 1000)::float8 as last_ms
    from asked left join settled using (finding_id)
    where delivered = 0 and coalesce(asked.at > settled.at, true)
    group by finding_id having count(*) >= ${min_count}
    order by count desc, last_ms desc, finding_id limit ${limit + 1}`);
    return {
      queries: rows
        .slice(0, limit)
        .map(({ last_ms, ...query }) => ({ ...query, last_at: new Date(last_ms).toISOString() })),
      has_more: rows.length > limit,
    };
  },
);
