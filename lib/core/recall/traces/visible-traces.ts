import { and, eq, type SQL, sql } from "drizzle-orm";
import type { TraceSummary } from "@/lib/contract/schemas/trace";
import { accountOf, can } from "@/lib/core/kernel/access/actor";
import { roleIn } from "@/lib/core/kernel/access/bank-role";
import type { Context } from "@/lib/core/kernel/context/context";
import { openBank } from "@/lib/core/kernel/request/open-bank";
import { banks } from "@/lib/db/schema/banks";
import { type TraceRow, traces } from "@/lib/db/schema/recall";

/** People see their own account's recalls and all those of banks that they own. A key sees its own, unless it may review. */
function mayAudit(ctx: Context, bankId: SQL): SQL {
  const { actor } = ctx;
  const role = sql`(select ${roleIn(actor)} from ${banks} where ${banks.id} = ${bankId})`;
  if (actor.key && !can(actor, "memory:review"))
    return sql`("traces"."actor_id" = ${actor.key.id} and ${role} is not null)`;
  return sql`coalesce(case when "traces"."account_id" = ${accountOf(actor).id} then ${role} is not null else ${role} = 'owner' end, false)`;
}

/** The rows of `traces` that the actor may read. */
export function visibleTraces(ctx: Context): SQL {
  return mayAudit(ctx, sql`"traces"."bank_id"`);
}

/** One row of `traces` for each recall that the actor may read, in one bank or in all. */
export async function tracesIn(ctx: Context, bankRef: string | undefined): Promise<SQL> {
  if (bankRef !== undefined) {
    const { bank } = await openBank(ctx, bankRef, { access: "reader" });
    return and(eq(traces.bank_id, bank.id), visibleTraces(ctx)) as SQL;
  }
  return sql`${visibleTraces(ctx)} and (cardinality(${traces.bank_ids}) = 1 or not exists (
    select from traces sibling
    where sibling.id = "traces"."id" and sibling.bank_id < "traces"."bank_id" and ${mayAudit(ctx, sql`sibling.bank_id`)}))`;
}

function visibleBankIds(ctx: Context): SQL<string[]> {
  return sql`array(select searched from unnest("traces"."bank_ids") searched where ${mayAudit(ctx, sql`searched`)})`;
}

type SummaryColumn =
  | "id"
  | "kind"
  | "at"
  | "bank_ids"
  | "actor_type"
  | "actor_id"
  | "actor_name"
  | "surface"
  | "run_id"
  | "query"
  | "delivered"
  | "block_bytes"
  | "duration_ms";
export type SummaryRow = Pick<TraceRow, SummaryColumn> & { visible_bank_ids: string[] };

export function summaryColumns(
  ctx: Context,
): Pick<typeof traces, SummaryColumn> & { visible_bank_ids: SQL<string[]> } {
  const {
    id,
    kind,
    at,
    bank_ids,
    actor_type,
    actor_id,
    actor_name,
    surface,
    run_id,
    query,
    delivered,
    block_bytes,
    duration_ms,
  } = traces;
  const visible_bank_ids = sql<string[]>`to_json(${visibleBankIds(ctx)})`;
  return {
    id,
    kind,
    at,
    bank_ids,
    actor_type,
    actor_id,
    actor_name,
    surface,
    run_id,
    query,
    delivered,
    block_bytes,
    duration_ms,
    visible_bank_ids,
  };
}

/** What was asked belongs to all the banks together, so it is shown only to those who may audit every one. */
export function seesWhole(row: SummaryRow): boolean {
  return row.visible_bank_ids.length === row.bank_ids.length;
}

export function toSummary(row: SummaryRow): TraceSummary {
  const { id, kind, surface, run_id, delivered, block_bytes, duration_ms } = row;
  return {
    id,
    kind,
    at: row.at.toISOString(),
    bank_ids: row.visible_bank_ids,
    actor: { type: row.actor_type, id: row.actor_id, name: row.actor_name },
    surface,
    run_id,
    query: seesWhole(row) ? row.query : null,
    delivered,
    is_empty: delivered === 0,
    block_bytes,
    duration_ms,
  };
}
