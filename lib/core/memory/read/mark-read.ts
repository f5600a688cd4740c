import { sql } from "drizzle-orm";
import { type Cairn, resource } from "@/lib/core/kernel/context/cairn";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { asCairnError } from "@/lib/core/kernel/request/failure";
import type { MemoryRow } from "@/lib/db/schema/memories";
import { isAgent } from "../gate/gate";
import { lockIfFree } from "../rows/probe";

/** Retention counts in days, so a memory that is read all the time is written this seldom. */
const NOTED_EVERY_MS = 3_600_000;

/** Of one bank. */
interface Read {
  ids: Set<string>;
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
    const [bankId, { ids, at }] = reads.waiting.entries().next().value as [string, Read];
    reads.waiting.delete(bankId);
    await cairn.database.db
      .execute(sql`
        with noted as (
          update memories set last_accessed_at = greatest(last_accessed_at, ${at.toISOString()}::timestamptz)
          where bank_id = ${bankId} and id = any(${lockIfFree(bankId, [...ids])})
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
    const ids = reads.waiting.get(ctx.bank.id)?.ids ?? new Set();
    for (const { id } of due) ids.add(id);
    reads.waiting.set(ctx.bank.id, { ids, at: ctx.now });
    reads.stored ??= storeWaiting(ctx.cairn, reads);
  });
}

/** Settles once the reads noted so far are stored. */
export function readsStored(cairn: Cairn): Promise<void> | undefined {
  return readsOf(cairn).stored;
}
