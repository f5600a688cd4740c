import { getTableColumns, sql } from "drizzle-orm";
import { isWorthTelling } from "@/lib/contract/memory-block";
import type { Context } from "@/lib/core/kernel/context/context";
import { listOf, runPrepared } from "@/lib/core/kernel/request/prepared";
import { isTransaction } from "@/lib/core/kernel/request/transaction";
import { atPlaces, PLACE } from "@/lib/db/planner";
import { traces as traceTable } from "@/lib/db/schema/recall";
import { ASKED_COLUMNS, FORGOTTEN } from "./forget-queries";
import { givenIn, type RecordedTrace, toRows } from "./trace-rows";

const { query: _query, notes: _notes, request: _request, ...otherColumns } = getTableColumns(traceTable);
const OTHER_COLUMNS = sql.raw(Object.keys(otherColumns).join(", "));

interface Use {
  bank_id: string;
  id: string;
  times: number;
  at: string;
}

function usesIn(traces: readonly RecordedTrace[]): Use[] {
  const uses = new Map<string, Use>();
  for (const trace of traces) {
    const at = trace.at.toISOString();
    for (const { bank_id, id, outcome } of givenIn(trace)) {
      // A stranger's reading must not keep a public bank's memories from ageing.
      const counts =
        isWorthTelling({ outcome }) &&
        trace.banks.some((bank) => bank.id === bank_id && bank.role !== "public");
      const use = uses.get(bank_id + id) ?? { bank_id, id, times: 0, at };
      uses.set(bank_id + id, counts ? { ...use, times: use.times + 1, at } : use);
    }
  }
  return [...uses.values()];
}

/** Gives the banks that could not be locked. Unless that is none, it has changed nothing. */
async function insertUnlessBusy(
  ctx: Pick<Context, "cairn" | "db">,
  traces: readonly RecordedTrace[],
): Promise<string[]> {
  const bankIds = [...new Set(traces.flatMap(({ banks }) => banks.map((bank) => bank.id)))];
  // Outside a transaction nothing else rides on this commit, so it need not wait for the disk.
  const skipFlush = isTransaction(ctx.db) ? sql`` : sql`, set_config('synchronous_commit', 'off', true)`;
  // A delete, scrub or marking as sensitive that came between a recall and this statement found no trace to erase the
  // query from, so that is done here.
  const query = sql`
    with bank as materialized (
      select wanted.id, (select true from banks where id = wanted.id for key share skip locked) as is_held
      from unnest(${listOf("uuid", bankIds)}) wanted(id)
    ), busy as (
      select id from bank where is_held is null and (select true from banks where id = bank.id)
    ), used as materialized (
      select *, case when times > 0 then (
        select ${PLACE} from memories where bank_id = given.bank_id and id = given.id for no key update skip locked) end as place
      from json_to_recordset(${JSON.stringify(usesIn(traces))}) given(bank_id uuid, id uuid, times int, at timestamptz)
    ), gone as materialized (
      select bank_id, id from used where place is null
        and (select true from memories where bank_id = used.bank_id and id = used.id for key share skip locked) is null
    ), incoming as (
      select trace.*, bank_id in (select id from bank where is_held) as has_bank, (sent->>'bank_changed_at')::timestamptz as seen
      from json_array_elements(${JSON.stringify(traces.flatMap(toRows))}) sent, json_populate_record(null::traces, sent) trace
    ), forgotten as (
      select id from incoming
      where not has_bank or exists (select from gone where bank_id = incoming.bank_id and id = any(delivered_ids))
        or (select true from events where bank_id = incoming.bank_id and at > incoming.seen and (kind = 'credentials.scrubbed'
          or memory_id = any(delivered_ids) and after->>'is_sensitive' = 'true' and before->>'is_sensitive' = 'false') limit 1)
    ), written as (
      insert into traces (${OTHER_COLUMNS}, ${ASKED_COLUMNS})
      select ${OTHER_COLUMNS}, asked.* from incoming, lateral (
        select ${ASKED_COLUMNS} where id not in (select id from forgotten)
        union all select ${FORGOTTEN} where id in (select id from forgotten)) asked
      where has_bank and not exists (select from busy)
      on conflict do nothing returning id
    ), counted as (
      update memories set access_count = access_count + used.times, last_accessed_at = used.at
      from used where memories.${PLACE} = used.place and ${atPlaces("memories", sql`array(select place from used)`)}
        and exists (select from written)
    )
    select array(select id from busy) as busy${skipFlush}`;
  return (await runPrepared<{ busy: string[] }>(ctx, query))[0]?.busy ?? [];
}

/**
 * Stores traces and counts their memories as used, waiting for no writer. Storing one again changes nothing.
 * Gives those that must wait, because one of their banks is being renamed or deleted.
 */
export async function storeTraces(
  ctx: Pick<Context, "cairn" | "db">,
  traces: readonly RecordedTrace[],
): Promise<RecordedTrace[]> {
  const busy = traces.length > 0 ? await insertUnlessBusy(ctx, traces) : [];
  if (busy.length === 0) return [];
  const mustWait = ({ banks }: RecordedTrace): boolean => banks.some(({ id }) => busy.includes(id));
  const others = traces.filter((trace) => !mustWait(trace));
  return [...traces.filter(mustWait), ...(await storeTraces(ctx, others))];
}
