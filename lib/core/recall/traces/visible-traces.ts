import { eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import type { TraceSummary } from "@/lib/contract/schemas/trace";
import { accountOf, can } from "@/lib/core/kernel/access/actor";
import { roleIn } from "@/lib/core/kernel/access/bank-role";
import type { BankContext, Context } from "@/lib/core/kernel/context/context";
import { openBank } from "@/lib/core/kernel/request/open-bank";
import { banks } from "@/lib/db/schema/banks";
import { type TraceRow, traces } from "@/lib/db/schema/recall";

/** People see their own account's recalls and all those of banks that they own. A key sees its own, unless it may review. */
function mayAudit({ actor }: Context, role: SQL): SQL {
  if (actor.key && !can(actor, "memory:review"))
    return sql`("traces"."actor_id" = ${actor.key.id} and ${role} is not null)`;
  return sql`coalesce(case when "traces"."account_id" = ${accountOf(actor).id} then ${role} is not null else ${role} = 'owner' end, false)`;
}

/** The rows of `traces` in this bank that the actor may read. */
export function visibleTraces(ctx: BankContext): SQL {
  return sql`${traces.bank_id} = ${ctx.bank.id} and ${mayAudit(ctx, sql`${ctx.bank.role}::text`)}`;
}

/** Of those, the ones whose every bank the actor may audit. */
export function seenWhole(ctx: BankContext): SQL {
  return sql`(cardinality(bank_ids) = 1 or cardinality(bank_ids) = (
    select count(*) from banks where banks.id = any(bank_ids) and ${mayAudit(ctx, roleIn(ctx.actor))}))`;
}

export const IS_ITS_BANK = eq(banks.id, traces.bank_id);

/**
 * The rows of `traces`, joined to `banks` by `IS_ITS_BANK`, that the actor may read in one bank or in all.
 * A recall has a row in each bank that it searched, so a list keeps one for each id.
 */
export async function tracesIn(ctx: Context, bankRef?: string): Promise<SQL> {
  if (bankRef === undefined) return mayAudit(ctx, roleIn(ctx.actor));
  return visibleTraces(await openBank(ctx, bankRef, { access: "reader" }));
}

const {
  entries: _entries,
  request: _request,
  notes: _notes,
  delivered_ids: _ids,
  ...columns
} = getTableColumns(traces);
export const summaryColumns = columns;
type SummaryRow = Pick<TraceRow, keyof typeof summaryColumns>;

/** Gives a row's summary, and whether the actor may audit all its banks. What was asked is shown only then. */
export async function readSummaries(
  ctx: Context,
  rows: SummaryRow[],
): Promise<(row: SummaryRow) => { summary: TraceSummary; isWhole: boolean }> {
  const searched = rows.flatMap(({ id, bank_ids, actor_id, account_id }) =>
    bank_ids.map((bank_id) => ({ id, bank_id, actor_id, account_id })),
  );
  const { rows: audited } = await ctx.db.execute<{ trace_id: string; id: string; name: string }>(sql`
    select traces.id as trace_id, banks.id, banks.name
    from json_to_recordset(${JSON.stringify(searched)}) traces(id uuid, bank_id uuid, actor_id uuid, account_id uuid)
    join banks on ${IS_ITS_BANK} where ${mayAudit(ctx, roleIn(ctx.actor))}`);
  const banksOf = new Map(audited.map((bank) => [bank.trace_id + bank.id, bank]));
  return (row) => {
    const visible = row.bank_ids.flatMap((id) => banksOf.get(row.id + id) ?? []);
    const isWhole = visible.length === row.bank_ids.length;
    const { id, kind, surface, run_id, delivered, block_bytes, duration_ms } = row;
    const summary = {
      id,
      kind,
      at: row.at.toISOString(),
      bank_ids: visible.map((bank) => bank.id),
      bank_names: visible.map((bank) => bank.name),
      actor: { type: row.actor_type, id: row.actor_id, name: row.actor_name },
      surface,
      run_id,
      query: isWhole ? row.query : null,
      delivered,
      is_empty: delivered === 0,
      block_bytes,
      duration_ms,
    };
    return { summary, isWhole };
  };
}
