import { sql } from "drizzle-orm";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import type { BankContext } from "@/lib/core/kernel/context/context";
import type { Attempt, BankJob } from "@/lib/core/kernel/jobs/define";
import { enqueueFor } from "@/lib/core/kernel/jobs/enqueue";
import { findBank } from "@/lib/core/kernel/request/open-bank";
import { firstRows } from "@/lib/core/kernel/request/paging";
import { asJob, withContext } from "@/lib/core/kernel/request/scope";
import { AS_WRITTEN, probed } from "@/lib/db/planner";
import type { Pair } from "./compare";
import { branchOf, isFact, OUTDATES } from "./facts";

/** A long backlog goes back in the queue this often, so that other banks get their turn. */
const TURN_MS = 10_000;

export type PairingJob = BankJob<Record<string, never>>;

/** Memories that wait for one way of finding pairs. */
export interface Backlog {
  job: PairingJob;
  table: "pending_pairs" | "pending_pairs_by_meaning";
  batchSize: number;
  /** Undefined leaves them waiting. */
  pairsOf(ctx: BankContext, ids: string[]): Promise<Pair[] | undefined>;
}

type Waiting = { memory_id: string; turn: number };

/** Under the bank's lock. The versions fence out a memory that was edited meanwhile, which waits again. */
async function store(ctx: BankContext, table: string, waiting: Waiting[], pairs: Pair[]): Promise<void> {
  const rows = pairs.map(({ older, newer, reason }) => ({
    older_id: older.id,
    older_version: older.version,
    newer_id: newer.id,
    newer_version: newer.version,
    reason,
    is_on_one_branch: branchOf(older.tags) === branchOf(newer.tags),
  }));
  const bank = ctx.bank.id;
  const read = sql`json_to_recordset(${JSON.stringify(waiting)}) as read (memory_id uuid, turn int)`;
  const areRead = probed(
    sql`pending.memory_id`,
    "uuid",
    waiting.map(({ memory_id }) => memory_id),
  );
  // Only the first passage was judged, so there must be no other.
  const isAsJudged = sql`${isFact(ctx.bank.id)} and not exists (
    select from passages where bank_id = ${bank} and memory_id = memories.id and number = 1 ${AS_WRITTEN})`;
  await ctx.db.execute(sql`
    with done as (
      delete from ${sql.raw(table)} pending using ${read}
      where bank_id = ${bank} and ${areRead} and pending.memory_id = read.memory_id and pending.turn = read.turn returning pending.memory_id)
    insert into pairs (bank_id, older_id, newer_id, reason, is_on_one_branch)
    select distinct on (older_id, newer_id) ${bank}::uuid, * from (
      select to_id as older_id, from_id as newer_id, 'stated' as reason, false as is_on_one_branch from done, lateral (
        select from_id, to_id from links where bank_id = ${bank} and from_id = done.memory_id and type = ${OUTDATES} ${AS_WRITTEN}) link
      union all
      select older_id, newer_id, reason, is_on_one_branch
      from json_to_recordset(${JSON.stringify(rows)})
        as judged (older_id uuid, older_version int, newer_id uuid, newer_version int, reason text, is_on_one_branch bool)
      where (select version = older_version and ${isAsJudged} from memories where bank_id = ${bank} and id = older_id)
        and (select version = newer_version and ${isAsJudged} from memories where bank_id = ${bank} and id = newer_id)) found
    order by older_id, newer_id, reason <> 'stated', reason = 'overlaps', reason
    on conflict (bank_id, older_id, newer_id) do update set reason = excluded.reason where pairs.reason = 'overlaps'`);
}

/** Outside any transaction, so that judging holds neither a lock nor the embedded engine's one connection. */
function judgeBatch(
  cairn: Cairn,
  { job, table, batchSize, pairsOf }: Backlog,
  bankId: string,
): Promise<{ waiting: Waiting[]; pairs: Pair[] } | undefined> {
  const request = { actor: { type: "job", name: job.name }, surface: "job", operation: job.name } as const;
  return withContext(cairn, request, "none", async (base) => {
    const ctx = await findBank(base, bankId, { access: "owner", lock: false });
    if (!ctx) return undefined;
    // Newest first, so that a fresh write does not wait behind an import.
    const { rows: waiting } = await ctx.db.execute<Waiting>(sql`
      select memory_id, turn from ${sql.raw(table)} where bank_id = ${bankId}
      order by memory_id desc limit ${firstRows(batchSize)}`);
    const ids = waiting.map(({ memory_id }) => memory_id);
    const pairs = ids.length > 0 ? await pairsOf(ctx, ids) : undefined;
    return pairs && { waiting, pairs };
  });
}

export async function workThrough(
  cairn: Cairn,
  backlog: Backlog,
  { bankId, signal }: Attempt<unknown>,
): Promise<void> {
  const turnEnds = Date.now() + TURN_MS;
  for (;;) {
    signal.throwIfAborted();
    const batch = await judgeBatch(cairn, backlog, bankId);
    if (!batch) return;
    await asJob(cairn, backlog.job.name, bankId, (ctx) =>
      store(ctx, backlog.table, batch.waiting, batch.pairs),
    );
    // Whatever was written meanwhile has queued a job of its own.
    if (batch.waiting.length < backlog.batchSize) return;
    if (Date.now() > turnEnds) return enqueueFor(cairn, backlog.job, bankId, {});
  }
}

/** Starts a job for each bank with memories that wait. */
export async function resume(cairn: Cairn, job: PairingJob, table: Backlog["table"]): Promise<void> {
  const { rows } = await cairn.database.db.execute<{ bank_id: string }>(
    sql`select distinct bank_id from ${sql.raw(table)}`,
  );
  for (const { bank_id } of rows) await enqueueFor(cairn, job, bank_id, {});
}
