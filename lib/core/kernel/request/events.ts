import { sql } from "drizzle-orm";
import { anyOf } from "@/lib/db/by-bank";
import { accountEvents } from "@/lib/db/schema/events";
import { authorOf } from "../access/actor";
import type { Context } from "../context/context";
import { noticeEvent } from "../notices/of-events";
import { runPrepared } from "./prepared";

/** Writes the events recorded so far. The runner does it before each commit; long work does it as it goes. */
export async function flushEvents(ctx: Context): Promise<void> {
  const pending = ctx.pendingEvents.splice(0);
  if (pending.length === 0) return;
  for (const event of pending) noticeEvent(ctx, event);
  const author = authorOf(ctx.actor);
  const shared = {
    request_id: ctx.requestId,
    operation: ctx.operation,
    actor_type: author.type,
    actor_id: author.id,
    actor_name: author.name,
    account_id: ctx.actor.account?.id ?? null,
    surface: ctx.surface,
  };

  const ofAccount = pending.filter((event) => event.bank_id === null);
  if (ofAccount.length > 0) {
    const rows = ofAccount.map(({ at, kind = ctx.operation, detail }) => ({ ...shared, at, kind, detail }));
    await ctx.db.insert(accountEvents).values(rows);
  }

  const ofBanks = pending.filter((event) => event.bank_id !== null);
  if (ofBanks.length === 0) return;
  await runPrepared(
    ctx,
    sql`
    with written as (
      insert into events (bank_id, at, kind, run_id, memory_id, before, after, detail,
        request_id, operation, actor_type, actor_id, actor_name, account_id, surface)
      select bank_id, at, coalesce(kind, ${shared.operation}), coalesce(run_id, ${ctx.runId}), memory_id, before, after, detail,
        ${shared.request_id}, ${shared.operation}, ${shared.actor_type}, ${shared.actor_id}, ${shared.actor_name},
        ${shared.account_id}, ${shared.surface}
      from jsonb_populate_recordset(null::events, ${JSON.stringify(ofBanks)})
    )
    update bank_states set changed_at = ${new Date(ofBanks.reduce((last, { at }) => Math.max(last, at.getTime()), 0)).toISOString()}
    where ${anyOf(sql`bank_id`, [...new Set(ofBanks.map((event) => event.bank_id as string))])}`,
  );
}
