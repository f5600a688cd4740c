import { and, desc, eq, lt, sql } from "drizzle-orm";
import { v7 as uuidv7 } from "uuid";
import { Id } from "@/lib/contract/schemas/common";
import type { TraceStep } from "@/lib/contract/schemas/user";
import * as contract from "@/lib/contract/users";
import { authorOf } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { readableBy } from "@/lib/core/memory/rows/lookup";
import { bankStates } from "@/lib/db/schema/banks";
import { type TraceStepRow, traceSteps } from "@/lib/db/schema/users";
import { openSessionBank, openUserToShow, TO_READ } from "./banks";

const EXCERPT_CHARACTERS = 240;

type NewStep = Omit<typeof traceSteps.$inferInsert, "bank_id" | "id" | "at" | "actor">;
type Subject = Pick<TraceStep, "key" | "excerpt">;

/** Adds to the trace of a session, or of a user, whose bank is locked. It counts as activity there. */
export async function addTraceStep(ctx: BankContext, step: NewStep): Promise<void> {
  await ctx.db
    .insert(traceSteps)
    .values({ ...step, bank_id: ctx.bank.id, id: uuidv7(), at: ctx.now, actor: authorOf(ctx.actor) });
  await ctx.db.update(bankStates).set({ changed_at: ctx.now }).where(eq(bankStates.bank_id, ctx.bank.id));
  ctx.notices.add({ kind: "traces", bank: ctx.bank.id });
}

export const listTraceSteps = implement(
  contract.listTraceSteps,
  async (ctx, { user, session, cursor, limit }) => {
    const userCtx = await openUserToShow(ctx, user);
    const traced = session === undefined ? userCtx : await openSessionBank(userCtx, session, TO_READ);
    const before = readCursor(cursor, Id);
    const found = await ctx.db
      .select()
      .from(traceSteps)
      .where(and(eq(traceSteps.bank_id, traced.bank.id), before ? lt(traceSteps.id, before) : undefined))
      .orderBy(desc(traceSteps.id))
      .limit(limit + 1);
    const { rows, next_cursor } = toPage(found, limit, (step) => step.id);
    const subjects = await readSubjects(traced, [userCtx.bank.id, traced.bank.id], rows);
    const steps = rows.map(({ bank_id: _bank, version: _version, at, ...step }) => ({
      ...step,
      at: at.toISOString(),
      ...(subjects.get(step.id) ?? { key: null, excerpt: null }),
    }));
    return { steps, next_cursor };
  },
);

/** The key and text of the fact that each step was about, where it still exists and the actor may read it. */
async function readSubjects(
  ctx: BankContext,
  bankIds: string[],
  steps: TraceStepRow[],
): Promise<Map<string, Subject>> {
  const about = steps.filter(({ memory_id }) => memory_id !== null);
  const subjects = new Map<string, Subject>();
  // A session's step can be about a fact in its user's bank.
  for (const bankId of about.length > 0 ? new Set(bankIds) : []) {
    const { rows } = await ctx.db.execute<Subject & { id: string }>(sql`
      select step.id, nullif(memories.key, memories.id::text) as key,
        left((case when memories.version = step.version then memories.value else old.value end) #>> '{}', ${EXCERPT_CHARACTERS}) as excerpt
      from json_to_recordset(${JSON.stringify(about)}) step(id uuid, memory_id uuid, version int)
      join memories on memories.bank_id = ${bankId} and memories.id = step.memory_id and ${readableBy(ctx)}
      left join memory_versions old on old.bank_id = ${bankId} and old.memory_id = memories.id and old.version = step.version`);
    for (const { id, ...subject } of rows) subjects.set(id, subject);
  }
  return subjects;
}
