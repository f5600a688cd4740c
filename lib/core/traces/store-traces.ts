import { sql } from "drizzle-orm";
import type { Context } from "../runner/context";
import { listOf, runPrepared } from "../runner/prepared";
import { forgetQueriesThatFound } from "./forget-queries";
import { givenIn, type RecordedTrace, toRows } from "./trace-rows";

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
    for (const { bank_id, id } of givenIn(trace)) {
      // A stranger's reading must not keep a public bank's memories from ageing.
      const counts = trace.banks.some((bank) => bank.id === bank_id && bank.role !== "public");
      const use = uses.get(bank_id + id) ?? { bank_id, id, times: 0, at };
      uses.set(bank_id + id, counts ? { ...use, times: use.times + 1, at } : use);
    }
  }
  return [...uses.values()];
}

/**
 * Stores traces and counts their memories as used, in one statement that waits for no writer.
 * Gives how many rows it wrote: a trace is dropped if one of its banks is being deleted.
 */
export async function storeTraces(
  ctx: Pick<Context, "cairn" | "db">,
  traces: readonly RecordedTrace[],
): Promise<number> {
  const bankIds = [...new Set(traces.flatMap(({ banks }) => banks.map((bank) => bank.id)))];
  // Outside a transaction nothing else rides on this commit, so it need not wait for the disk.
  const skipFlush =
    ctx.db === ctx.cairn.database.db ? sql`, set_config('synchronous_commit', 'off', true)` : sql``;
  const query = sql`
    with present as (
      select id from banks where id = any(${listOf("uuid", bankIds)}::uuid[]) for key share skip locked
    ), written as (
      insert into traces select * from json_populate_recordset(null::traces, ${JSON.stringify(traces.flatMap(toRows))})
      where bank_ids <@ array(select id from present)
      returning id
    ), used as materialized (
      select *, case when times > 0 then (
        select ctid from memories where bank_id = given.bank_id and id = given.id for no key update skip locked) end as place
      from json_to_recordset(${JSON.stringify(usesIn(traces))}) given(bank_id uuid, id uuid, times int, at timestamptz)
    ), counted as (
      update memories set access_count = access_count + used.times, last_accessed_at = used.at
      from used where memories.ctid = used.place and memories.ctid = any(array(select place from used))
    )
    select count(*)::int as written, (
      select json_agg(json_build_array(bank_id, id)) from used
      where place is null
        and (select true from memories where bank_id = used.bank_id and id = used.id for key share skip locked) is null
    ) as gone${skipFlush} from written`;
  const [result] = await runPrepared<{ written: number; gone: [bankId: string, id: string][] | null }>(
    ctx,
    query,
  );

  // A delete that came between the recall and this statement found no trace to erase the query from.
  const gone = result?.gone ?? [];
  for (const bankId of new Set(gone.map(([bankId]) => bankId))) {
    const ids = gone.flatMap(([from, id]) => (from === bankId ? [id] : []));
    await forgetQueriesThatFound({ db: ctx.db, bank: { id: bankId } }, ids);
  }
  return result?.written ?? 0;
}
