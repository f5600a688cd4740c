import { and, desc, lt, sql } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import * as contract from "@/lib/contract/retention";
import { Id } from "@/lib/contract/schemas/common";
import { refuseIfHistoryProtected } from "@/lib/core/kernel/access/actor";
import { enqueue } from "@/lib/core/kernel/jobs/enqueue";
import { implement } from "@/lib/core/kernel/request/implement";
import { readCursor, toPage } from "@/lib/core/kernel/request/paging";
import { sweeps } from "@/lib/db/schema/retention";
import { banksWithWork, dueUnder } from "./due";
import { expiryJob, rulesJob, summarizerJob, tokenLimitJob } from "./jobs";
import { rulesInForce, withSessions } from "./rules";

export const runRetention = implement(contract.runRetention, async (ctx, { processor, max_tokens }) => {
  refuseIfHistoryProtected(ctx.actor);
  if (max_tokens !== undefined && processor !== "token_limit") {
    throw new CairnError("invalid_input", "max_tokens is only for the processor token_limit.", {
      fields: ["max_tokens"],
    });
  }
  const { rules } = await rulesInForce(ctx);
  if (processor === "rules") {
    const due = await banksWithWork(ctx.db, dueUnder(rules, withSessions(ctx.bank.id), ctx.now));
    for (const id of new Set([ctx.bank.id, ...due])) await enqueue({ ...ctx, bank: { id } }, rulesJob, {});
  } else if (processor === "token_limit") {
    const limit = max_tokens ?? rules.thread_max_tokens;
    if (limit === null) {
      throw new CairnError(
        "invalid_input",
        "max_tokens is required, since this bank has no thread_max_tokens.",
        { fields: ["max_tokens"] },
      );
    }
    await enqueue(ctx, tokenLimitJob, { max_tokens: limit });
  } else await enqueue(ctx, processor === "expiry" ? expiryJob : summarizerJob, {});
  return { success: true as const };
});

export const listRetentionRuns = implement(contract.listRetentionRuns, async (ctx, { cursor, limit }) => {
  const before = readCursor(cursor, Id);
  const found = await ctx.db
    .select()
    .from(sweeps)
    .where(
      and(
        sql`${sweeps.bank_id} in (${withSessions(ctx.bank.id)})`,
        before ? lt(sweeps.id, before) : undefined,
      ),
    )
    .orderBy(desc(sweeps.id))
    .limit(limit + 1);
  const { rows, next_cursor } = toPage(found, limit, ({ id }) => id);
  return {
    runs: rows.map(({ bank_id: _bank, at, ...sweep }) => ({ ...sweep, at: at.toISOString() })),
    next_cursor,
  };
});
