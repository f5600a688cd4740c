import { and, desc, eq, lt } from "drizzle-orm";
import { z } from "zod";
import * as contract from "@/lib/contract/activity";
import { refuseLimitedKey } from "@/lib/core/features/accounts/administer";
import { accountOf } from "@/lib/core/kernel/access/actor";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { accountEvents } from "@/lib/db/schema/events";

export const listAccountActivity = implement(
  contract.listAccountActivity,
  async (ctx, { kind, cursor, limit }) => {
    refuseLimitedKey(ctx);
    const below = readCursor(cursor, z.int());
    const found = await ctx.db
      .select()
      .from(accountEvents)
      .where(
        and(
          eq(accountEvents.account_id, accountOf(ctx.actor).id),
          kind ? eq(accountEvents.kind, kind) : undefined,
          below === undefined ? undefined : lt(accountEvents.id, below),
        ),
      )
      .orderBy(desc(accountEvents.id))
      .limit(limit + 1);
    const { rows, next_cursor } = toPage(found, limit, ({ id }) => id);
    const events = rows.map(({ actor_type, actor_id, actor_name, account_id: _account, ...event }) => ({
      ...event,
      at: event.at.toISOString(),
      actor: { type: actor_type, id: actor_id, name: actor_name },
      detail: event.detail ?? {},
    }));
    return { events, next_cursor };
  },
);
