import { sql } from "drizzle-orm";
import type { RetentionEffect, SweepCounts } from "@/lib/contract/schemas/retention";
import { eraseBank } from "@/lib/core/features/users/erase";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { findBank } from "@/lib/core/kernel/request/open-bank";
import { readsStored } from "@/lib/core/memory/read/mark-read";
import { findMemories } from "@/lib/core/memory/rows/lookup";
import { reviseMemories } from "@/lib/core/memory/write/write";
import { anyOf } from "@/lib/db/by-bank";
import { memories } from "@/lib/db/schema/memories";
import { dueUnder } from "./due";
import { rulesInForce } from "./rules";
import { summarizeThreads } from "./summarizer";
import { BATCH, inBatches, type Sweeping } from "./sweep-log";
import { limitTokens } from "./token-limit";

type Action = (ctx: BankContext, ids: string[], stillDue: () => Promise<string[]>) => Promise<SweepCounts>;

async function deleteRows(ctx: BankContext, table: string, ids: string[]): Promise<number> {
  const { rowCount } = await ctx.db.execute(
    sql`delete from ${sql.identifier(table)} where bank_id = ${ctx.bank.id} and ${anyOf(sql`id`, ids)}`,
  );
  return rowCount ?? 0;
}

const ACTIONS: Partial<Record<RetentionEffect, Action>> = {
  async archive_memories(ctx, ids) {
    const stale = await findMemories(ctx, anyOf(memories.id, ids));
    await reviseMemories(
      ctx,
      stale.map((current) => ({ current, fields: { is_archived: true } })),
    );
    return { memories_archived: stale.length };
  },
  async delete_sessions(ctx, ids, stillDue) {
    const sessions = [];
    for (const id of ids) sessions.push(await findBank(ctx, id, { access: "owner" }));
    // A session can be written by its bank's id, which does not take the user's lock, so look again now.
    const idle = new Set(await stillDue());
    const doomed = sessions.filter(
      (session): session is BankContext => session !== null && idle.has(session.bank.id),
    );
    for (const session of doomed) await eraseBank(session);
    return { sessions_deleted: doomed.length };
  },
  delete_versions: async (ctx, ids) => ({ versions_deleted: await deleteRows(ctx, "memory_versions", ids) }),
  delete_traces: async (ctx, ids) => ({
    traces_deleted: (await deleteRows(ctx, "traces", ids)) + (await deleteRows(ctx, "trace_steps", ids)),
  }),
};

/** Reads the rules afresh, so that turning one off stops a sweep that has begun. */
async function dueIds(ctx: BankContext, effect: RetentionEffect): Promise<string[]> {
  const due = dueUnder((await rulesInForce(ctx)).rules, sql`${ctx.bank.id}`, ctx.now).get(effect);
  if (!due) return [];
  const { rows } = await ctx.db.execute<{ id: string }>(
    sql`select id from (${due}) due order by id limit ${BATCH}`,
  );
  return rows.map(({ id }) => id);
}

export async function applyRules(sweep: Sweeping): Promise<void> {
  await readsStored(sweep.cairn);
  for (const [effect, act] of Object.entries(ACTIONS) as [RetentionEffect, Action][]) {
    await inBatches(sweep, async (ctx) => {
      const ids = await dueIds(ctx, effect);
      if (ids.length > 0) await sweep.log.add(ctx, await act(ctx, ids, () => dueIds(ctx, effect)));
      return ids.length;
    });
  }
  const rules = (await sweep.step(rulesInForce))?.rules;
  if (!rules) return;
  // In this order, a failed summary stops the sweep before the limit can drop what it would have kept.
  if (rules.summarize_after_messages !== null) await summarizeThreads(sweep, rules.summarize_after_messages);
  if (rules.thread_max_tokens !== null) await limitTokens(sweep, rules.thread_max_tokens);
}
