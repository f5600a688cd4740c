import { type SQL, sql } from "drizzle-orm";
import { MOST_COUNTED } from "@/lib/contract/queue-limits";
import type { QueueItem } from "@/lib/contract/schemas/queue";
import { IS_CAPTURE_BANK, reachableBanks } from "@/lib/core/kernel/access/bank-role";
import type { Context } from "@/lib/core/kernel/context/context";
import { openBank } from "@/lib/core/kernel/request/open-bank";
import { writableBanks } from "@/lib/core/kernel/request/writable-banks";
import { IN_FORCE } from "@/lib/core/memory/rows/live";
import { readableBy } from "@/lib/core/memory/rows/lookup";
import { AS_WRITTEN } from "@/lib/db/planner";

/** Whose queue is read, and of which banks. */
export interface Scope {
  ctx: Context;
  /** Set when it is one bank's. */
  bankId?: string;
  canSettle: boolean;
  /** The rows of `banks` whose credentials are listed. */
  guarded: SQL;
  /** The rows of `banks` whose conflicts, repeats, junk and tasks are listed. */
  curated: SQL;
}

/** What waits of one kind. Counting reads ids alone, and only what is shown is loaded. */
export interface Waiting {
  count: number;
  load(limit: number): Promise<QueueItem[]>;
}

/** True of a row of `banks` that a team keeps tidy: no end user's, no session's, and no log of captured turns. */
export const IS_CURATED: SQL = sql`(banks.parent_id is null and banks.name not like 'user-%' and not ${IS_CAPTURE_BANK})`;

export async function openScope(ctx: Context, ref: string | undefined): Promise<Scope> {
  if (ref === undefined) {
    const writable = writableBanks(ctx.actor);
    const guarded = sql`(${writable} and not ${IS_CAPTURE_BANK})`;
    return { ctx, canSettle: true, guarded, curated: sql`(${writable} and ${IS_CURATED})` };
  }
  const { id, role } = (await openBank(ctx, ref, { access: "reader" })).bank;
  return {
    ctx,
    bankId: id,
    canSettle: role !== "reader",
    guarded: sql`(${reachableBanks(ctx.actor)} and (banks.id = ${id} or banks.parent_id = ${id}))`,
    curated: sql`(banks.id = ${id} and not ${IS_CAPTURE_BANK})`,
  };
}

export function inBanks(banks: SQL): SQL {
  return sql`bank_id in (select id from banks where ${banks})`;
}

/**
 * The first rows of `candidates` that still wait, under the name `as`. They are sorted first and tested one by one,
 * so the costly test runs on no more of them than are counted.
 */
export async function firstWaiting<Row extends Record<string, unknown>>(
  ctx: Context,
  { candidates, order, as, waits }: { candidates: SQL; order: SQL; as: string; waits: SQL },
): Promise<Row[]> {
  const { rows } = await ctx.db.execute<Row>(sql`
    select * from (${candidates} order by ${order}) ${sql.raw(as)} where ${waits} order by ${order} limit ${MOST_COUNTED}`);
  return rows as Row[];
}

/** Whether this memory is live and within the actor's sight, and fits `condition`. */
export function isShown(ctx: Context, bank: SQL, id: SQL, condition: SQL = sql`true`): SQL {
  return sql`exists (select from memories where memories.bank_id = ${bank} and memories.id = ${id}
    and ${IN_FORCE} and ${readableBy(ctx)} and ${condition} ${AS_WRITTEN})`;
}

export function isDismissed(bank: SQL, findingId: SQL): SQL {
  return sql`exists (select from dismissed_findings dismissed
    where dismissed.bank_id = ${bank} and dismissed.finding_id = ${findingId} ${AS_WRITTEN})`;
}
