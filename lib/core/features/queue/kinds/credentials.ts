import { type SQL, sql } from "drizzle-orm";
import type { ItemOf, QueueItem } from "@/lib/contract/schemas/queue";
import { readableProposals } from "@/lib/core/features/notes/review/present";
import { readableBy } from "@/lib/core/memory/rows/lookup";
import { firstWaiting, inBanks, type Scope, type Waiting } from "../scope";
import { readPlaces } from "../shown";

type Item = ItemOf<"credential">;
type Row = Pick<Item, "bank_id" | "source_id" | "source" | "rules" | "is_in_key"> & {
  finding_ids: string[];
  dismissed: string[];
  origin: [author: Item["author"], accessCount: Item["access_count"], at: string];
};

/** Who wrote the memory, proposal or thread that a row of `found` names. Null if it is gone or out of sight. */
function originOf({ ctx, canSettle }: Scope): SQL {
  const isIt = sql`bank_id = found.bank_id and id = found.source_id`;
  const ofProposal = sql`when 'proposal' then (
    select json_build_array(proposed_by, null, created_at) from proposals where ${isIt} and ${readableProposals(ctx)})`;
  return sql`case found.source
    when 'memory' then (select json_build_array(author, access_count, written_at) from memories where ${isIt} and ${readableBy(ctx)})
    ${canSettle ? ofProposal : sql``}
    when 'thread' then (select json_build_array(null, null, updated_at) from threads where ${isIt}) end`;
}

export async function credentials(scope: Scope): Promise<Waiting> {
  const { ctx, guarded } = scope;
  const dismissed = sql`array(select finding_id from dismissed_findings where bank_id = found.bank_id and finding_id = any(finding_ids))`;
  const found = await firstWaiting<Row>(ctx, {
    candidates: sql`select bank_id, source_id, source, rules, is_in_key, finding_ids, ${dismissed} as dismissed, ${originOf(scope)} as origin
      from found_credentials found where ${inBanks(guarded)}`,
    order: sql`source_id`,
    as: "found",
    waits: sql`origin is not null and not finding_ids <@ dismissed`,
  });

  async function load(limit: number): Promise<QueueItem[]> {
    const rows = found.slice(0, limit);
    const placeOf = await readPlaces(ctx, rows);
    return rows.map(({ origin: [author, access_count, time], finding_ids, dismissed, ...row }) => {
      const finding_id = finding_ids.find((id) => !dismissed.includes(id)) as string;
      const at = new Date(time).toISOString();
      return {
        ...row,
        ...placeOf(row),
        kind: "credential",
        id: `${row.bank_id}/${finding_id}`,
        finding_id,
        author,
        access_count,
        at,
      };
    });
  }
  return { count: found.length, load };
}
