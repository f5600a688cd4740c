import { and, eq, inArray, sql } from "drizzle-orm";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { defineJob, definePeriodicJob } from "@/lib/core/kernel/jobs/define";
import { enqueueFor } from "@/lib/core/kernel/jobs/enqueue";
import { asJob } from "@/lib/core/kernel/request/scope";
import { memories } from "@/lib/db/schema/memories";
import { IS_OUTDATED } from "@/lib/db/schema/recall";
import { reindex } from "./index-changes";

/** A step holds the bank's lock, so it takes only this much text, or one memory. */
const STEP = { passages: 200, bytes: 64_000 };
/** Then the job goes to the back of the queue, so that large banks do not keep other jobs waiting. */
const STEPS_PER_JOB = 20;
/** A start waits for this many banks to be queued. The periodic job finds the others. */
const BANKS_AT_START = 200;

/**
 * Indexes again what an earlier tokenizer indexed. Each passage records its tokenizer, so there is no progress to keep:
 * any process can take the next step, and until then the passage is found by the terms that it has.
 */
export const rebuildIndex = defineJob({
  name: "recall.reindex",
  label: "Rebuild the text index",
  async run(cairn, { bankId, signal }): Promise<void> {
    for (let step = 0; step < STEPS_PER_JOB; step++) {
      signal.throwIfAborted();
      if (!(await asJob(cairn, rebuildIndex.name, bankId, reindexSome))) return;
    }
    await enqueueFor(cairn, rebuildIndex, bankId, {});
  },
});

/** Also finds what a process of the earlier version wrote during an upgrade, and takes up a job that failed. */
export const findOutdatedIndexes = definePeriodicJob({
  name: "recall.check",
  label: "Check the text index",
  everySeconds: 60,
  run: (cairn, { signal }) => queueRebuilds(cairn, Number.POSITIVE_INFINITY, signal),
});

export function startRebuilds(cairn: Cairn): Promise<void> {
  return queueRebuilds(cairn, BANKS_AT_START);
}

async function queueRebuilds(cairn: Cairn, most: number, signal?: AbortSignal): Promise<void> {
  let last: string | undefined;
  for (let queued = 0; queued < most && !signal?.aborted; queued++) {
    const { rows } = await cairn.database.db.execute<{ bank_id: string }>(sql`
      select bank_id from passages where ${IS_OUTDATED} ${last ? sql`and bank_id > ${last}` : sql``}
      order by bank_id limit 1`);
    last = rows[0]?.bank_id;
    if (!last) return;
    await enqueueFor(cairn, rebuildIndex, last, {});
  }
}

/** Says whether there was anything to do. */
async function reindexSome(ctx: BankContext): Promise<boolean> {
  const { rows } = await ctx.db.execute<{ memory_id: string }>(sql`
    select distinct memory_id from (
      select memory_id, sum(bytes) over (order by ordinal rows unbounded preceding) - bytes as bytes_before from (
        select memory_id, ordinal, octet_length(text) as bytes from passages
        where bank_id = ${ctx.bank.id} and ${IS_OUTDATED} order by ordinal limit ${STEP.passages}) next) counted
    where bytes_before < ${STEP.bytes}`);
  const ids = rows.map(({ memory_id }) => memory_id);
  if (ids.length === 0) return false;
  const current = await ctx.db
    .select()
    .from(memories)
    .where(and(eq(memories.bank_id, ctx.bank.id), inArray(memories.id, ids)));
  await reindex(ctx, ids, current);
  return true;
}
