import { sql } from "drizzle-orm";
import { type Cairn, resource } from "@/lib/core/kernel/context/cairn";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { asCairnError } from "@/lib/core/kernel/request/failure";
import { atPlaces, PLACE } from "@/lib/db/planner";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { isAgent } from "../gate/gate";

/** Retention counts in days, so a memory that is read all the time is written this seldom. */
const NOTED_EVERY_MS = 3_600_000;

interface Read {
  bank_id: string;
  id: string;
  at: Date;
}

interface Reads {
  waiting: Map<string, Read>;
  stored?: Promise<void>;
}

function readsOf(cairn: Cairn): Reads {
  return resource(cairn, "noted-reads", () => {
    cairn.onClose(async () => readsStored(cairn));
    return { waiting: new Map() };
  });
}

/** One statement at a time, however many reads there are. A row that a writer holds is in use anyway. */
async function storeWaiting(cairn: Cairn, reads: Reads): Promise<void> {
  while (reads.waiting.size > 0) {
    const batch = JSON.stringify([...reads.waiting.values()]);
    reads.waiting.clear();
    await cairn.database.db
      .execute(sql`
        with used as materialized (
          select at, (select ${PLACE} from memories where bank_id = given.bank_id and id = given.id for no key update skip locked) as place
          from json_to_recordset(${batch}) given(bank_id uuid, id uuid, at timestamptz)
        ), noted as (
          update memories set last_accessed_at = greatest(last_accessed_at, used.at)
          from used where memories.${PLACE} = used.place and ${atPlaces("memories", sql`array(select place from used)`)}
        )
        select set_config('synchronous_commit', 'off', true)`)
      .catch((error) => asCairnError(cairn, error, { operation: "reads.store" }));
  }
  reads.stored = undefined;
}

/** Notes, right after the reply, that an agent read these memories, so that no rule takes them for unused. */
export function noteReads(ctx: BankContext, read: Pick<MemoryRow, "id" | "last_accessed_at">[]): void {
  // A stranger's reading must not keep a public bank's memories from ageing.
  if (!isAgent(ctx) || ctx.bank.role === "public") return;
  const due = read.filter(
    ({ last_accessed_at: last }) => !last || ctx.now.getTime() - last.getTime() >= NOTED_EVERY_MS,
  );
  if (due.length === 0) return;
  ctx.afterCommit(() => {
    const reads = readsOf(ctx.cairn);
    for (const { id } of due) reads.waiting.set(ctx.bank.id + id, { bank_id: ctx.bank.id, id, at: ctx.now });
    reads.stored ??= storeWaiting(ctx.cairn, reads);
  });
}

/** Settles once the reads noted so far are stored. */
export function readsStored(cairn: Cairn): Promise<void> | undefined {
  return readsOf(cairn).stored;
}
