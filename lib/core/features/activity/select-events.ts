import { and, eq, gt, lt, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import type { ChangeSelector } from "@/lib/contract/schemas/activity";
import { can } from "@/lib/core/kernel/access/actor";
import { reachableBanks } from "@/lib/core/kernel/access/bank-role";
import type { Context } from "@/lib/core/kernel/context/context";
import { openBank } from "@/lib/core/kernel/request/open-bank";
import { banks } from "@/lib/db/schema/banks";
import { events } from "@/lib/db/schema/events";

/** The rows of `events` that a selector picks, or undefined if it is empty. */
export function selectedBy(selector: ChangeSelector): SQL | undefined {
  const { key_id, account_id, job, run_id, request_id, import_id, memory_id, after, before } = selector;
  if (after && before && Date.parse(after) > Date.parse(before))
    throw new CairnError("invalid_input", "after is later than before. Swap them.");
  return and(
    key_id ? and(eq(events.actor_type, "key"), eq(events.actor_id, key_id)) : undefined,
    account_id ? and(eq(events.actor_type, "account"), eq(events.actor_id, account_id)) : undefined,
    job ? and(eq(events.actor_type, "job"), eq(events.actor_name, job)) : undefined,
    run_id ? sql`${run_id} in (${events.run_id}, ${events.detail} ->> 'outer_run_id')` : undefined,
    request_id ? eq(events.request_id, request_id) : undefined,
    import_id ? eq(events.request_id, import_id) : undefined,
    memory_id ? eq(events.memory_id, memory_id) : undefined,
    after ? gt(events.at, new Date(after)) : undefined,
    before ? lt(events.at, new Date(before)) : undefined,
  );
}

function notSensitive(bankId: SQL): SQL {
  return sql`not (${events.before} @> '{"is_sensitive": true}' or ${events.after} @> '{"is_sensitive": true}' or (
    select is_sensitive from memories where bank_id = ${bankId} and id = "events"."memory_id")) is true`;
}

/** The rows of `events` that fit a feed's filters and that the actor may see. */
export function shownIn(ctx: Context, filter: ChangeSelector & { kind?: string }, bankId: SQL): SQL {
  return (
    and(
      selectedBy(filter),
      filter.kind ? eq(events.kind, filter.kind) : undefined,
      can(ctx.actor, "memory:sensitive") ? undefined : notSensitive(bankId),
    ) ?? sql`true`
  );
}

/** The banks that a feed covers. */
export interface Feed {
  /** A condition on `banks`. */
  banks: SQL;
  /** Whether a column holds the id of one of them. */
  covers(column: SQLWrapper): SQL;
  /** The bank's id if there is only one, and otherwise the column. */
  nameOf(column: SQLWrapper): SQL;
}

export async function openFeed(ctx: Context, ref: string | undefined): Promise<Feed> {
  if (ref === undefined) {
    const reachable = reachableBanks(ctx.actor);
    const covers = (column: SQLWrapper): SQL => sql`${column} in (select id from banks where ${reachable})`;
    return { banks: reachable, covers, nameOf: (column) => sql`${column}` };
  }
  const { id } = (await openBank(ctx, ref, { access: "reader" })).bank;
  return { banks: eq(banks.id, id), covers: (column) => sql`${column} = ${id}`, nameOf: () => sql`${id}` };
}
