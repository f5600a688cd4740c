import { desc, sql } from "drizzle-orm";
import type { Output } from "@/lib/contract/declare";
import * as contract from "@/lib/contract/history";
import { reachableBanks } from "@/lib/core/kernel/access/bank-role";
import type { Context } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { firstRows } from "@/lib/core/kernel/request/paging";
import { bankStates, banks, IS_ITS_STATE } from "@/lib/db/schema/banks";
import { events } from "@/lib/db/schema/events";
import { memories } from "@/lib/db/schema/memories";
import { readableBy } from "../rows/lookup";

type RecentChange = Output<typeof contract.listRecentChanges>["changes"][number];

// Bounds the work after a large import, whose count then reads as this many.
const EVENTS_PER_BANK = 1_000;

function latestIn(
  ctx: Context,
  bankId: string,
  limit: number,
): Promise<Omit<RecentChange, "bank_id" | "bank_name">[]> {
  const requests = sql`(
    select min(id) as first_id, count(distinct memory_id)::int as count from (
      select id, request_id, memory_id from ${events}
      where bank_id = ${bankId} and memory_id is not null order by id desc limit ${firstRows(EVENTS_PER_BANK)}
    ) latest group by request_id order by first_id desc limit ${limit}) requests`;
  return ctx.db
    .select({
      at: sql`${events.at}`.mapWith((stored) => (events.at.mapFromDriverValue(stored) as Date).toISOString()),
      kind: events.kind,
      surface: events.surface,
      memory_id: sql<string>`${events.memory_id}`,
      count: sql<number>`requests.count`,
      author: { type: events.actor_type, id: events.actor_id, name: events.actor_name },
      key: sql<string | null>`(
        select key from ${memories} where bank_id = ${bankId} and id = ${events.memory_id} and ${readableBy(ctx)})`,
    })
    .from(events)
    .innerJoin(requests, sql`${events.bank_id} = ${bankId} and ${events.id} = requests.first_id`)
    .orderBy(desc(events.id));
}

export const listRecentChanges = implement(contract.listRecentChanges, async (ctx, { limit }) => {
  const busiest = await ctx.db
    .select({ id: banks.id, name: banks.name, session: banks.session_name })
    .from(banks)
    .innerJoin(bankStates, IS_ITS_STATE)
    .where(reachableBanks(ctx.actor))
    .orderBy(desc(bankStates.changed_at))
    .limit(limit);
  const changes: RecentChange[] = [];
  for (const { id, name, session } of busiest) {
    const bank = { bank_id: id, bank_name: session === null ? name : `session ${session}` };
    for (const change of await latestIn(ctx, id, limit)) changes.push({ ...change, ...bank });
  }
  return { changes: changes.sort((a, b) => b.at.localeCompare(a.at)).slice(0, limit) };
});
