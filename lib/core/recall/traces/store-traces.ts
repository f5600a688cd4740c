import { getTableColumns, type SQL, sql } from "drizzle-orm";
import { isWorthTelling } from "@/lib/contract/memory-block";
import type { Context } from "@/lib/core/kernel/context/context";
import { runPrepared } from "@/lib/core/kernel/request/prepared";
import { lockIfFree } from "@/lib/core/memory/rows/probe";
import { AS_WRITTEN, listOf, probed } from "@/lib/db/planner";
import { traces as traceTable } from "@/lib/db/schema/recall";
import { together } from "@/lib/db/together";
import { withoutQuery } from "./forget-queries";
import { givenIn, type RecordedTrace, type TracedMemory, toRows } from "./trace-rows";

type Store = Pick<Context, "cairn" | "db">;

const COLUMNS = sql.raw(Object.keys(getTableColumns(traceTable)).join(", "));

/** How a bank stands, now that what its traces name cannot change until they are stored. */
type Hold = {
  exists: boolean;
  is_held: boolean | null;
  /** The memories that were locked for counting. */
  free: string[];
  /** Those that are deleted, or are being deleted or marked sensitive. */
  gone: string[];
  /** Scrubs, which name no memory, and markings as sensitive. */
  erasures: { at: string; memory_id: string | null }[] | null;
};

function givenFrom(bankId: string, trace: RecordedTrace): TracedMemory[] {
  return givenIn(trace).filter(({ bank_id }) => bank_id === bankId);
}

/** A stranger's reading must not keep a public bank's memories from ageing. */
function usedFrom(bankId: string, trace: RecordedTrace): TracedMemory[] {
  const counts = trace.banks.some(({ id, role }) => id === bankId && role !== "public");
  return counts ? givenFrom(bankId, trace).filter(isWorthTelling) : [];
}

async function hold(ctx: Store, bankId: string, traces: readonly RecordedTrace[]): Promise<Hold> {
  const used = new Set(traces.flatMap((trace) => usedFrom(bankId, trace).map(({ id }) => id)));
  const given = new Set(traces.flatMap((trace) => givenFrom(bankId, trace).map(({ id }) => id)));
  const seen = traces.flatMap(
    ({ banks }) => banks.find(({ id }) => id === bankId)?.changed_at.getTime() ?? [],
  );
  const state = sql`select true from bank_states where bank_id = ${bankId}`;
  const query = sql`
    select exists (${state}) as exists, (${state} for key share skip locked) as is_held, free, array(
      select id from unnest(${listOf("uuid", [...given])}) given(id) where case when id = any(free) then false else
        (select true from memories where bank_id = ${bankId} and id = given.id for key share skip locked) is null end) as gone,
      (select json_agg(json_build_object('at', at, 'memory_id', case when kind <> 'credentials.scrubbed' then memory_id end))
        from events where bank_id = ${bankId} and at > ${new Date(Math.min(...seen)).toISOString()}
          and (kind = 'credentials.scrubbed' or after->>'is_sensitive' = 'true' and before->>'is_sensitive' = 'false')) as erasures
    from (select ${lockIfFree(bankId, [...used])} as free ${AS_WRITTEN}) locked`;
  return (await runPrepared<Hold>(ctx, query))[0] as Hold;
}

/** A delete, scrub or marking as sensitive that came after the recall found no trace to erase the query from. */
function wasOvertaken(trace: RecordedTrace, holds: Map<string, Hold>): boolean {
  return trace.banks.some(({ id: bankId, changed_at }) => {
    const { exists, gone, erasures } = holds.get(bankId) as Hold;
    const wasGiven = (id: string): boolean => givenFrom(bankId, trace).some((memory) => memory.id === id);
    const later = erasures?.filter(({ at }) => new Date(at) > changed_at) ?? [];
    return !exists || gone.some(wasGiven) || later.some(({ memory_id }) => !memory_id || wasGiven(memory_id));
  });
}

/** Gives the traces that were not there yet. */
async function insert(
  ctx: Store,
  traces: RecordedTrace[],
  holds: Map<string, Hold>,
): Promise<RecordedTrace[]> {
  const rows = traces
    .flatMap((trace) => toRows(wasOvertaken(trace, holds) ? withoutQuery(trace) : trace))
    .filter(({ bank_id }) => holds.get(bank_id)?.exists);
  if (rows.length === 0) return [];
  const written = await runPrepared<{ id: string }>(
    ctx,
    sql`insert into traces (${COLUMNS}) select ${COLUMNS} from jsonb_populate_recordset(null::traces, ${JSON.stringify(rows)})
      on conflict do nothing returning id`,
  );
  return traces.filter((trace) => written.some(({ id }) => id === trace.id));
}

async function countUses(ctx: Store, bankId: string, free: string[], traces: RecordedTrace[]): Promise<void> {
  const uses = new Map<string, { times: number; at: string }>();
  for (const trace of traces) {
    for (const { id } of usedFrom(bankId, trace))
      if (free.includes(id))
        uses.set(id, { times: (uses.get(id)?.times ?? 0) + 1, at: trace.at.toISOString() });
  }
  if (uses.size === 0) return;
  const ids = [...uses.keys()];
  const its = (field: "times" | "at", type: string): SQL =>
    sql`(${sql.param([...uses.values()].map((use) => use[field]))}::${sql.raw(type)}[])[array_position(${sql.param(ids)}::uuid[], id)]`;
  await runPrepared(
    ctx,
    sql`update memories set access_count = access_count + ${its("times", "int")}, last_accessed_at = ${its("at", "timestamptz")}
      where bank_id = ${bankId} and ${probed(sql`id`, "uuid", ids)}`,
  );
}

/**
 * Stores traces and counts their memories as used, in the caller's transaction and waiting for no writer. Storing one
 * again changes nothing. Gives those that must wait, because one of their banks is being scrubbed or deleted.
 */
export async function storeTraces(ctx: Store, traces: readonly RecordedTrace[]): Promise<RecordedTrace[]> {
  const bankIds = [...new Set(traces.flatMap(({ banks }) => banks.map(({ id }) => id)))];
  const holds = new Map(
    await together(
      ctx.db.$client,
      bankIds.map((bankId) => async () => [bankId, await hold(ctx, bankId, traces)] as const),
    ),
  );
  const mustWait = ({ banks }: RecordedTrace): boolean =>
    banks.some(({ id }) => holds.get(id)?.exists && !holds.get(id)?.is_held);
  const written = await insert(
    ctx,
    traces.filter((trace) => !mustWait(trace)),
    holds,
  );
  await together(
    ctx.db.$client,
    [...holds].map(
      ([bankId, { free }]) =>
        () =>
          countUses(ctx, bankId, free, written),
    ),
  );
  return traces.filter(mustWait);
}
