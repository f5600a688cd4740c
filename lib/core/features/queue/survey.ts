import { and, asc, eq, gt, isNull, lt, type SQL, sql } from "drizzle-orm";
import { credentialsIn } from "@/lib/core/features/curation/credentials/find-credentials";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { type BankJob, defineJob, definePeriodicJob } from "@/lib/core/kernel/jobs/define";
import { enqueueFor } from "@/lib/core/kernel/jobs/enqueue";
import { findBank } from "@/lib/core/kernel/request/open-bank";
import { firstRows } from "@/lib/core/kernel/request/paging";
import { asJob, withContext } from "@/lib/core/kernel/request/scope";
import { SURVEY_JOB } from "@/lib/core/memory/gate/ask-for-survey";
import { findMemories } from "@/lib/core/memory/rows/lookup";
import { anyOf } from "@/lib/db/by-bank";
import { foundCredentials, pendingSurveys } from "@/lib/db/schema/health";
import { memories } from "@/lib/db/schema/memories";
import { addJunk, isJunk } from "./junk/junk-rows";
import { LONGEST_JUNK, whyJunk } from "./junk/why-junk";

const PAGE_ROWS = 1_000;
const RECHECK_MS = 24 * 3_600_000;

type Found = typeof foundCredentials.$inferInsert;
type Pending = typeof pendingSurveys.$inferSelect;

/** Picks, from a bank's stored text, what was written since then and what was found before. */
async function toLookAt(ctx: BankContext, since: Date): Promise<SQL> {
  const [bank, from] = [ctx.bank.id, since.toISOString()];
  const { rows } = await ctx.db.execute<{ id: string }>(sql`
    select memory_id as id from events where bank_id = ${bank} and at >= ${from} and memory_id is not null
    union select id from proposals where bank_id = ${bank} and (created_at >= ${from} or decided_at >= ${from})
    union select id from threads where bank_id = ${bank} and updated_at >= ${from}
    union select source_id from found_credentials where bank_id = ${bank}`);
  // After a large import, reading the rest of the bank costs less than naming all that is new.
  return rows.length > PAGE_ROWS ? sql`true` : sql`id = any(${sql.param(rows.map(({ id }) => id))}::uuid[])`;
}

async function locateCredentials(
  ctx: BankContext,
  since: Date | null,
  signal: AbortSignal,
): Promise<Found[]> {
  const found = new Map<string, Found>();
  const among = since ? await toLookAt(ctx, since) : sql`true`;
  for await (const { id, source, finding_id, rules, is_in_key } of credentialsIn(ctx, among, signal)) {
    const known = found.get(id);
    found.set(id, {
      bank_id: ctx.bank.id,
      source_id: id,
      source,
      finding_ids: [...new Set([...(known?.finding_ids ?? []), finding_id])],
      rules: [...new Set([...(known?.rules ?? []), ...rules])],
      is_in_key,
      checked_at: ctx.now,
    });
  }
  return [...found.values()];
}

/** For memories that were stored before junk was marked as it arrives. */
async function locateJunk(ctx: BankContext, signal: AbortSignal): Promise<string[]> {
  const suspects: string[] = [];
  let after: string | undefined;
  do {
    signal.throwIfAborted();
    const page = await ctx.db
      .select({
        id: memories.id,
        start: sql<string | null>`left(${memories.value} #>> '{}', ${LONGEST_JUNK + 1})`,
      })
      .from(memories)
      .where(and(eq(memories.bank_id, ctx.bank.id), after ? gt(memories.id, after) : undefined))
      .orderBy(asc(memories.id))
      .limit(firstRows(PAGE_ROWS));
    suspects.push(...page.flatMap(({ id, start }) => (start !== null && whyJunk(start) ? id : [])));
    after = page[PAGE_ROWS - 1]?.id;
  } while (after);
  return suspects;
}

/** Outside any transaction, so that reading a whole bank holds neither its lock nor the embedded engine. */
function readBank(
  cairn: Cairn,
  bankId: string,
  signal: AbortSignal,
): Promise<{ pending: Pending; credentials: Found[]; suspects: string[] } | undefined> {
  const { name } = SURVEY_JOB;
  return withContext(
    cairn,
    { actor: { type: "job", name }, surface: "job", operation: name },
    "none",
    async (base) => {
      const ctx = await findBank(base, bankId, { access: "owner", lock: false });
      const [pending] = await base.db.select().from(pendingSurveys).where(eq(pendingSurveys.bank_id, bankId));
      if (!ctx || !pending) return undefined;
      const credentials = await locateCredentials(ctx, pending.since, signal);
      return { pending, credentials, suspects: pending.since ? [] : await locateJunk(ctx, signal) };
    },
  );
}

function inPages<Item>(items: Item[]): Item[][] {
  return Array.from({ length: Math.ceil(items.length / PAGE_ROWS) }, (_, page) =>
    items.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS),
  );
}

/** Gives whether the bank was asked for another survey meanwhile, as it is after a scrub. */
async function store(ctx: BankContext, { since, turn }: Pending, credentials: Found[]): Promise<boolean> {
  const bank = ctx.bank.id;
  const isOurs = and(
    eq(pendingSurveys.bank_id, bank),
    since ? eq(pendingSurveys.since, since) : isNull(pendingSurveys.since),
  );
  // Another process has finished this survey, or a wider one is now wanted and has a job of its own.
  if ((await ctx.db.$count(pendingSurveys, isOurs)) === 0) return false;
  await ctx.db.delete(foundCredentials).where(eq(foundCredentials.bank_id, bank));
  for (const page of inPages(credentials)) await ctx.db.insert(foundCredentials).values(page);
  const { rowCount } = await ctx.db.delete(pendingSurveys).where(and(isOurs, eq(pendingSurveys.turn, turn)));
  return rowCount === 0;
}

export const surveyBank: BankJob<Record<string, never>> = defineJob({
  ...SURVEY_JOB,
  async run(cairn, { bankId, signal }): Promise<void> {
    const read = await readBank(cairn, bankId, signal);
    if (!read) return;
    for (const ids of inPages(read.suspects)) {
      await asJob(cairn, SURVEY_JOB.name, bankId, async (ctx) => {
        const junk = (await findMemories(ctx, anyOf(memories.id, ids))).filter(isJunk);
        await addJunk(
          ctx,
          junk.map(({ id }) => id),
        );
      });
    }
    const isAskedAgain = await asJob(cairn, SURVEY_JOB.name, bankId, (ctx) =>
      store(ctx, read.pending, read.credentials),
    );
    if (isAskedAgain) await enqueueFor(cairn, surveyBank, bankId, {});
  },
});

/**
 * Starts the surveys that an upgrade or a failed job left waiting. A finding is also checked again each day, since
 * retention can take its credential away without a word.
 */
export const resumeSurveys = definePeriodicJob({
  name: "queue.resume_surveys",
  label: "Resume looking for credentials and junk",
  everySeconds: 600,
  async run(cairn, { signal }): Promise<void> {
    const { db } = cairn.database;
    const now = cairn.clock();
    await db.execute(sql`
      insert into pending_surveys (bank_id, since)
      select distinct bank_id, ${now.toISOString()}::timestamptz from found_credentials
      where ${lt(foundCredentials.checked_at, new Date(now.getTime() - RECHECK_MS))}
      on conflict do nothing`);
    for (const { bank_id } of await db.select().from(pendingSurveys)) {
      signal.throwIfAborted();
      await enqueueFor(cairn, surveyBank, bank_id, {});
    }
  },
});
