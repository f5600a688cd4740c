import { desc, eq, sql } from "drizzle-orm";
import { z } from "zod";
import * as contract from "@/lib/contract/activity";
import type { BankRole } from "@/lib/contract/declare";
import type { ActivityEvent, Snapshot } from "@/lib/contract/schemas/activity";
import { Time } from "@/lib/contract/schemas/common";
import { roleIn } from "@/lib/core/kernel/access/bank-role";
import type { Context } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { firstRows, readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { readableBy } from "@/lib/core/memory/rows/lookup";
import { banks } from "@/lib/db/schema/banks";
import { type EventRow, events, type MemoryState } from "@/lib/db/schema/events";
import { loadExcerpts, toSnapshot, versionsIn } from "./contents";
import { readDescriptions } from "./describe-access";
import { openFeed, shownIn } from "./select-events";

const Position = z.tuple([Time, z.int()]);

interface FeedRow {
  event: EventRow;
  bank_name: string;
  role: BankRole | null;
  key: string | null;
}

async function present(ctx: Context, rows: FeedRow[]): Promise<ActivityEvent[]> {
  const contentsOf = await loadExcerpts(
    ctx,
    rows.flatMap(({ event: { bank_id, memory_id, before, after } }) =>
      memory_id ? versionsIn(bank_id, memory_id, [before, after]) : [],
    ),
  );
  const describe = await readDescriptions(
    ctx,
    rows.map(({ event }) => event),
  );
  return rows.map(({ event, bank_name, role, key }) => {
    const { id, bank_id, kind, operation, surface, run_id, request_id, memory_id } = event;
    const snapshot = (state: MemoryState | null): Snapshot | null =>
      state &&
      toSnapshot(
        state,
        memory_id && key !== null ? contentsOf(memory_id, state.version, bank_id) : undefined,
      );
    return {
      id,
      at: event.at.toISOString(),
      bank_id,
      bank_name,
      kind,
      operation,
      actor: { type: event.actor_type, id: event.actor_id, name: event.actor_name },
      surface,
      run_id,
      request_id,
      memory_id,
      key,
      description: describe(event, role === "owner"),
      can_write: role === "owner" || role === "writer",
      is_by_own_key: event.actor_type === "key" && event.account_id === ctx.actor.account?.id,
      before: snapshot(event.before),
      after: snapshot(event.after),
    };
  });
}

export const listActivity = implement(contract.listActivity, async (ctx, input) => {
  const below = readCursor(input.cursor, Position);
  const older = below ? sql`(at, id) < (${new Date(below[0]).toISOString()}, ${below[1]})` : sql`true`;
  const feed = await openFeed(ctx, input.bank);
  const [bank, itsBank] = [feed.nameOf(sql`bank.bank_id`), feed.nameOf(events.bank_id)];
  // Each bank gives its newest page from its own index, and only the newest of all those are read.
  const newest = sql`
    select latest.bank_id, latest.id from bank_states bank cross join lateral (
      select bank_id, id, at from ${events}
      where bank_id = ${bank} and ${shownIn(ctx, input, bank)} and ${older}
      order by id desc limit ${firstRows(input.limit + 1)}
    ) as latest
    where ${feed.covers(sql`bank.bank_id`)}
    order by latest.at desc, latest.id desc limit ${input.limit + 1}`;
  // An import can bring back a deleted memory's id, and the earlier events are not about that one.
  const key = sql<string | null>`(
    select key from memories
    where bank_id = ${itsBank} and id = "events"."memory_id" and ${readableBy(ctx)} and not exists (
      select from events later
      where later.bank_id = ${itsBank} and later.memory_id = "events"."memory_id"
        and later.id >= "events"."id" and later.kind = 'deleted'))`;
  const found = await ctx.db
    .select({ event: events, bank_name: banks.name, role: roleIn(ctx.actor), key })
    .from(events)
    .innerJoin(banks, eq(banks.id, events.bank_id))
    .where(sql`${events.bank_id} = ${itsBank} and (${events.bank_id}, ${events.id}) in (${newest})`)
    .orderBy(desc(events.at), desc(events.id));
  const { rows, next_cursor } = toPage(found, input.limit, ({ event }) => [event.at, event.id]);
  return { events: await present(ctx, rows), next_cursor };
});
