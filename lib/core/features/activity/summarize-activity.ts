import { and, desc, eq, gt, isNotNull, sql } from "drizzle-orm";
import * as contract from "@/lib/contract/activity";
import { implement } from "@/lib/core/kernel/request/implement";
import { events } from "@/lib/db/schema/events";
import { openFeed, shownIn } from "./select-events";

const BUCKETS = 48;
const MOST_ACTORS = 50;
const DEFAULT_SPAN_MS = 30 * 24 * 3_600_000;

const epochMs = sql`(extract(epoch from ${events.at}) * 1000)`;
const count = sql<number>`count(*)::int`;

export const summarizeActivity = implement(
  contract.summarizeActivity,
  async (ctx, input) => {
    const end = Math.min(ctx.now.getTime(), input.before ? Date.parse(input.before) - 1 : Infinity);
    const feed = await openFeed(ctx, input.bank);
    const shown = and(
      feed.covers(events.bank_id),
      isNotNull(events.memory_id),
      shownIn(ctx, input, feed.nameOf(sql`"events"."bank_id"`)),
      input.after ? undefined : gt(events.at, new Date(Math.max(0, end - DEFAULT_SPAN_MS))),
    );
    const actors = await ctx.db
      .select({
        actor: { type: events.actor_type, id: events.actor_id, name: sql<string>`max(${events.actor_name})` },
        count,
        first: sql<number>`min(${epochMs})::float8`,
        last: sql<number>`max(${epochMs})::float8`,
      })
      .from(events)
      .where(shown)
      .groupBy(
        events.actor_type,
        events.actor_id,
        sql`case when ${eq(events.actor_type, "job")} then ${events.actor_name} end`,
      )
      .orderBy(desc(count), events.actor_id);
    if (actors.length === 0) return { buckets: [], actors: [] };

    const start = actors.reduce((earliest, { first }) => Math.min(earliest, first), Infinity);
    const last = actors.reduce((latest, actor) => Math.max(latest, actor.last), end);
    const width = Math.ceil((last - start + 1) / BUCKETS);
    const filled = await ctx.db
      .select({ index: sql<number>`floor((${epochMs} - ${start}) / ${width})::int`, count })
      .from(events)
      .where(shown)
      .groupBy(sql`1`);
    const counts = new Map(filled.map((bucket) => [bucket.index, bucket.count]));
    return {
      // Both bounds are exclusive, as in a filter, so a bucket can be passed on to select its changes.
      buckets: Array.from({ length: BUCKETS }, (_, index) => ({
        after: new Date(start + index * width - 1).toISOString(),
        before: new Date(Math.min(start + (index + 1) * width, last + 1)).toISOString(),
        count: counts.get(index) ?? 0,
      })).filter((_, index) => start + index * width <= last),
      actors: actors.slice(0, MOST_ACTORS).map(({ actor, count }) => ({ actor, count })),
    };
  },
  { transaction: "snapshot" },
);
