import { type SQL, sql } from "drizzle-orm";
import { MOST_COUNTED } from "@/lib/contract/queue-limits";
import type { ItemOf, QueueItem } from "@/lib/contract/schemas/queue";
import { readableProposals } from "@/lib/core/features/notes/review/present";
import { firstRows } from "@/lib/core/kernel/request/paging";
import { readableBy } from "@/lib/core/memory/rows/lookup";
import { AS_WRITTEN } from "@/lib/db/planner";
import { inBanks, isDismissed, type Scope, type Waiting } from "../scope";
import { readPlaces } from "../shown";

type Row = Omit<ItemOf<"credential">, "kind" | "id" | "bank_name" | "at"> & { at_ms: number };

/** Who wrote the memory, proposal or thread that a row of `found` names. None if it is gone or out of sight. */
function originOf({ ctx, canSettle }: Scope): SQL {
  const isIt = (source: string): SQL =>
    sql`found.source = ${source} and bank_id = found.bank_id and id = found.source_id`;
  return sql`
    select author, access_count, written_at as at from memories where ${isIt("memory")} and ${readableBy(ctx)}
    union all
    select proposed_by, null, created_at from proposals where ${isIt("proposal")} and ${canSettle} and ${readableProposals(ctx)}
    union all
    select null, null, updated_at from threads where ${isIt("thread")}`;
}

export async function credentials(scope: Scope): Promise<Waiting> {
  const { ctx, guarded } = scope;
  const { rows: found } = await ctx.db.execute<Row>(sql`
    select found.bank_id, source_id, source, rules, is_in_key, waiting.finding_id, origin.author, origin.access_count,
      (extract(epoch from origin.at) * 1000)::float8 as at_ms
    from (select * from found_credentials where ${inBanks(guarded)} order by source_id ${AS_WRITTEN}) found,
      lateral (select finding_id from unnest(finding_ids) one(finding_id)
        where not ${isDismissed(sql`found.bank_id`, sql`one.finding_id`)} limit 1) waiting,
      lateral (${originOf(scope)} limit 1) origin
    limit ${firstRows(MOST_COUNTED)}`);

  async function load(limit: number): Promise<QueueItem[]> {
    const rows = found.slice(0, limit);
    const placeOf = await readPlaces(ctx, rows);
    return rows.map(({ at_ms, ...row }) => ({
      ...row,
      ...placeOf(row),
      kind: "credential",
      id: `${row.bank_id}/${row.finding_id}`,
      at: new Date(at_ms).toISOString(),
    }));
  }
  return { count: found.length, load };
}
