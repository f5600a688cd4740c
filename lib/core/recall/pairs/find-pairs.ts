import { sql } from "drizzle-orm";
import type { ConflictReason } from "@/lib/contract/schemas/conflict";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { type BankJob, defineJob, definePeriodicJob } from "@/lib/core/kernel/jobs/define";
import { enqueueFor } from "@/lib/core/kernel/jobs/enqueue";
import { Pacer } from "@/lib/core/kernel/pacer";
import { findBank } from "@/lib/core/kernel/request/open-bank";
import { firstRows } from "@/lib/core/kernel/request/paging";
import { asJob, withContext } from "@/lib/core/kernel/request/scope";
import { AS_WRITTEN, lookedUp } from "@/lib/db/planner";
import { branchOf, IS_FACT, OUTDATES } from "./facts";
import { type Fact, readFact, whyReplaced } from "./judge/judge";
import { findLookalikes, LOOKALIKE_COLUMNS, type Lookalike } from "./lookalikes";

const JOB = "recall.pair";
const BATCH = 200;
/** How many other memories each one is judged against. */
const COMPARED = 12;
/** Of many that replace one memory, the latest few are enough to lead to the present. */
const NEWER_KEPT = 3;
/** A long backlog goes back in the queue this often, so that other banks get their turn. */
const TURN_MS = 10_000;

type Waiting = { memory_id: string; turn: number };
type Subject = Lookalike & { terms: string };
type Judged = Lookalike & { fact: Fact };

interface Pair {
  older: Lookalike;
  newer: Lookalike;
  reason: ConflictReason;
}

function byTime(a: Lookalike, b: Lookalike): number {
  return a.time - b.time || a.written - b.written || a.ordinal - b.ordinal;
}

function judge(one: Judged, other: Judged): Pair | undefined {
  const [older, newer] = byTime(one, other) < 0 ? [one, other] : [other, one];
  const branches = [branchOf(older.tags), branchOf(newer.tags)];
  if (branches[0] !== branches[1] && !branches.includes("")) return undefined;
  // The order within one moment is only that of a batch, so a text that tells of a change knows better.
  const tellsOfChange = ({ fact }: Judged): boolean => fact.clauses.some(({ isNews }) => isNews);
  const isReversed = older.time === newer.time && tellsOfChange(older) && !tellsOfChange(newer);
  const [first, second] = isReversed ? [newer, older] : [older, newer];
  const reason = whyReplaced(first.fact, second.fact);
  return reason && { older: first, newer: second, reason };
}

/** Newest first, so that a fresh write does not wait behind an import. */
async function readBatch(ctx: BankContext): Promise<{ waiting: Waiting[]; subjects: Subject[] }> {
  const { rows: waiting } = await ctx.db.execute<Waiting>(sql`
    select memory_id, turn from pending_pairs where bank_id = ${ctx.bank.id}
    order by memory_id desc limit ${firstRows(BATCH)}`);
  if (waiting.length === 0) return { waiting, subjects: [] };
  const { rows: subjects } = await ctx.db.execute<Subject>(sql`
    select ${LOOKALIKE_COLUMNS}, passage.terms
    from unnest(${sql.param(waiting.map(({ memory_id }) => memory_id))}::uuid[]) wanted(id),
      lateral (select * from memories where bank_id = ${ctx.bank.id} and id = wanted.id limit 1) memories,
      lateral (select * from passages where bank_id = ${ctx.bank.id} and memory_id = wanted.id and number = 0 limit 1) passage
    where ${IS_FACT}`);
  return { waiting, subjects };
}

async function pairsOf(ctx: BankContext, subjects: Subject[]): Promise<Pair[]> {
  const pacer = new Pacer();
  const facts = new Map<string, Fact>();
  const read = <Row extends Lookalike>(row: Row): Row & { fact: Fact } => {
    const fact = facts.get(row.text) ?? readFact(row.text);
    facts.set(row.text, fact);
    return { ...row, fact };
  };
  const probes = [];
  for (const subject of subjects) {
    if (pacer.isDue) await pacer.pause();
    // A new memory looks back, and whatever comes later will look at it. An edited one must look both ways.
    const before = subject.version === 1 ? subject.ordinal : Number.POSITIVE_INFINITY;
    const probe = { ...read(subject), terms: subject.terms.trim().split(" "), before };
    if (probe.fact.clauses.length > 0 || probe.fact.record) probes.push(probe);
  }
  const lookalikes = probes.length > 0 ? await findLookalikes(ctx, probes, COMPARED, sql`true`) : [];

  const pairs: Pair[] = [];
  for (const [place, subject] of probes.entries()) {
    if (pacer.isDue) await pacer.pause();
    const others = (lookalikes[place] ?? []).filter(({ id }) => id !== subject.id);
    const found = others.flatMap((other) => judge(subject, read(other)) ?? []);
    const replacing = found.filter(({ older }) => older === subject).sort((a, b) => byTime(b.newer, a.newer));
    pairs.push(...found.filter(({ newer }) => newer === subject), ...replacing.slice(0, NEWER_KEPT));
  }
  return pairs;
}

/** Under the bank's lock. The versions fence out a memory that was edited meanwhile, which waits again. */
async function store(ctx: BankContext, waiting: Waiting[], pairs: Pair[]): Promise<void> {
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
  const areDone = lookedUp(
    "pending_pairs",
    read,
    sql`bank_id = ${bank} and memory_id = read.memory_id and turn = read.turn`,
  );
  await ctx.db.execute(sql`
    with done as (
      delete from pending_pairs where ${areDone}
      returning memory_id
    )
    insert into pairs (bank_id, older_id, newer_id, reason, is_on_one_branch)
    select ${bank}::uuid, to_id, from_id, 'stated', false from done, lateral (
      select from_id, to_id from links where bank_id = ${bank} and from_id = done.memory_id and type = ${OUTDATES} ${AS_WRITTEN}) link
    union all
    select ${bank}::uuid, older_id, newer_id, reason, is_on_one_branch
    from json_to_recordset(${JSON.stringify(rows)})
      as judged (older_id uuid, older_version int, newer_id uuid, newer_version int, reason text, is_on_one_branch bool)
    where (select version = older_version and ${IS_FACT} from memories where bank_id = ${bank} and id = older_id)
      and (select version = newer_version and ${IS_FACT} from memories where bank_id = ${bank} and id = newer_id)
    on conflict do nothing`);
}

export const findPairs: BankJob<Record<string, never>> = defineJob({
  name: JOB,
  label: "Find conflicts",
  retries: 5,
  async run(cairn, { bankId, signal }): Promise<void> {
    const turnEnds = Date.now() + TURN_MS;
    for (;;) {
      signal.throwIfAborted();
      const batch = await judgeBatch(cairn, bankId);
      if (!batch || batch.waiting.length === 0) return;
      await asJob(cairn, JOB, bankId, (ctx) => store(ctx, batch.waiting, batch.pairs));
      // Whatever was written meanwhile has queued a job of its own.
      if (batch.waiting.length < BATCH) return;
      if (Date.now() > turnEnds) return enqueueFor(cairn, findPairs, bankId, {});
    }
  },
});

/** Outside any transaction, so that judging holds neither a lock nor the embedded engine's one connection. */
function judgeBatch(
  cairn: Cairn,
  bankId: string,
): Promise<{ waiting: Waiting[]; pairs: Pair[] } | undefined> {
  const request = { actor: { type: "job", name: JOB }, surface: "job", operation: JOB } as const;
  return withContext(cairn, request, "none", async (base) => {
    const ctx = await findBank(base, bankId, { access: "owner", lock: false });
    if (!ctx) return undefined;
    const { waiting, subjects } = await readBatch(ctx);
    return { waiting, pairs: await pairsOf(ctx, subjects) };
  });
}

/** Starts a job for each bank with memories that wait: after an upgrade, or a job that used up its tries. */
export async function resumePairing(cairn: Cairn): Promise<void> {
  const { rows } = await cairn.database.db.execute<{ bank_id: string }>(
    sql`select distinct bank_id from pending_pairs`,
  );
  for (const { bank_id } of rows) await enqueueFor(cairn, findPairs, bank_id, {});
}

export const resumePairingJob = definePeriodicJob({
  name: "recall.resume_pairing",
  label: "Resume finding conflicts",
  everySeconds: 600,
  run: resumePairing,
});
