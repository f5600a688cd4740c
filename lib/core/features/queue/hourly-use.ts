import { lt, max, type SQL, sql } from "drizzle-orm";
import { v7 as uuidv7 } from "uuid";
import * as contract from "@/lib/contract/queue";
import { DAYS_OF_USE } from "@/lib/contract/queue-limits";
import { accountOf } from "@/lib/core/kernel/access/actor";
import { reachableBanks } from "@/lib/core/kernel/access/bank-role";
import type { Db } from "@/lib/core/kernel/context/context";
import { definePeriodicJob } from "@/lib/core/kernel/jobs/define";
import { implement } from "@/lib/core/kernel/request/implement";
import { hourlyUse } from "@/lib/db/schema/hourly-use";
import { inBanks } from "./scope";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
/** An event is timed when its request begins, so the latest are counted again in case some had not yet committed. */
const RECOUNTED_MS = HOUR_MS / 2;
const HOUR = sql.raw(`date_bin('1 hour', at, '2000-01-01Z')`);

function startOfHour(time: number): number {
  return Math.floor(time / HOUR_MS) * HOUR_MS;
}

function earliestKept(now: Date): number {
  return startOfHour(now.getTime() - DAYS_OF_USE * DAY_MS);
}

async function countedTo(db: Pick<Db, "select">): Promise<number> {
  const [latest] = await db.select({ at: max(hourlyUse.counted_to) }).from(hourlyUse);
  return latest?.at?.getTime() ?? 0;
}

/**
 * Rows of `hourly_use` for what happened in these banks from one moment to another. A write counts for all who reach
 * its bank, and a recall for those who see its trace: the bank's owner and whoever asked.
 */
function countUse(banks: SQL, from: number, to: number): SQL {
  const [start, end] = [new Date(from).toISOString(), new Date(to).toISOString()];
  // A trace's id begins with its time, and only the id has an index across banks.
  const firstId = uuidv7({ msecs: Math.max(0, Math.min(from, Date.now()) - 1_000) });
  // The banks' rows are counted apart from who sees them, since the two may be on different nodes.
  return sql`
    with written as materialized (
      select bank.bank_id, counted.* from bank_states bank, lateral (
        select ${HOUR} as hour, count(*) from events
        where bank_id = bank.bank_id and at >= ${start} and at < ${end} and kind in ('created', 'edited') group by 1) counted
      where bank.changed_at >= ${start} and bank.${inBanks(banks)}
    ), trace as materialized (
      select id, bank_id, account_id, at, delivered from traces where id >= ${firstId} and at >= ${start} and at < ${end}
    )
    select viewer.id as account_id, written.hour, written.count as writes, 0 as recalls, 0 as empty_recalls
    from written join banks on banks.id = written.bank_id, lateral (
      select banks.owner_id as id
      union all select account_id from bank_shares where bank_id = coalesce(banks.parent_id, banks.id)
    ) viewer
    union all
    select viewer.id, ${HOUR}, 0, count(distinct trace.id), count(distinct trace.id) filter (where delivered = 0)
    from trace join banks on banks.id = trace.bank_id, lateral (values (banks.owner_id), (trace.account_id)) viewer(id)
    where ${banks} and viewer.id is not null group by 1, 2`;
}

const TOTALS = sql`sum(writes)::int as writes, sum(recalls)::int as recalls, sum(empty_recalls)::int as empty_recalls`;

export const countUseJob = definePeriodicJob({
  name: "activity.count_use",
  label: "Count writes and recalls",
  everySeconds: 300,
  async run(cairn, { signal }): Promise<void> {
    const { db } = cairn.database;
    const now = cairn.clock();
    const first = Math.max(earliestKept(now), startOfHour((await countedTo(db)) - RECOUNTED_MS));
    // A day at a time, so that no statement is long.
    for (let from = first; from < now.getTime(); from += DAY_MS) {
      signal.throwIfAborted();
      const to = Math.min(from + DAY_MS, now.getTime());
      await db.execute(sql`
        insert into hourly_use (account_id, hour, writes, recalls, empty_recalls, counted_to)
        select account_id, hour, ${TOTALS}, ${new Date(to).toISOString()} from (${countUse(sql`true`, from, to)}) counted
        where exists (select from accounts where id = counted.account_id) group by 1, 2
        on conflict (account_id, hour) do update set writes = excluded.writes, recalls = excluded.recalls,
          empty_recalls = excluded.empty_recalls, counted_to = excluded.counted_to`);
    }
    await db.delete(hourlyUse).where(lt(hourlyUse.counted_to, new Date(earliestKept(now))));
  },
});

/** The stored counts, and what has happened since they were made. */
export const summarizeUse = implement(
  contract.summarizeUse,
  async (ctx) => {
    const { id } = accountOf(ctx.actor);
    const first = earliestKept(ctx.now);
    const since = countUse(
      reachableBanks(ctx.actor),
      Math.max(first, await countedTo(ctx.db)),
      ctx.now.getTime() + HOUR_MS,
    );
    const { rows } = await ctx.db.execute<{
      ms: number;
      writes: number;
      recalls: number;
      empty_recalls: number;
    }>(sql`
      select (extract(epoch from hour) * 1000)::float8 as ms, ${TOTALS} from (
        select account_id, hour, writes, recalls, empty_recalls from hourly_use where hour >= ${new Date(first).toISOString()}
        union all (${since})
      ) counted where account_id = ${id} group by hour order by hour`);
    return { hours: rows.map(({ ms, ...counts }) => ({ hour: new Date(ms).toISOString(), ...counts })) };
  },
  { transaction: "snapshot" },
);
