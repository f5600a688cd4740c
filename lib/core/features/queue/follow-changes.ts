import { or, sql } from "drizzle-orm";
import type { BankContext, Change } from "@/lib/core/kernel/context/context";
import { isInForce } from "@/lib/core/memory/rows/live";
import { probed } from "@/lib/db/planner";
import { addJunk, dropJunk, isJunk } from "./junk/junk-rows";

/** A settled pair stays for the sake of Undo. Marking it keeps the queue from reading it at every visit. */
async function markPairs(ctx: BankContext, ids: string[], isDormant: boolean): Promise<void> {
  if (ids.length === 0) return;
  const isMoved = or(probed(sql`older_id`, "uuid", ids), probed(sql`newer_id`, "uuid", ids));
  await ctx.db.execute(
    sql`update pairs set is_dormant = ${isDormant} where bank_id = ${ctx.bank.id} and ${isMoved}`,
  );
}

async function dropCredentials(ctx: BankContext, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await ctx.db.execute(
    sql`delete from found_credentials where bank_id = ${ctx.bank.id} and source_id = any(${sql.param(ids)}::uuid[])`,
  );
}

/** Keeps the queue's tables true to a bank's memories. An ordinary write costs no statement. */
export async function updateQueue(ctx: BankContext, changes: Change[]): Promise<void> {
  const idsWhere = (test: (change: Change) => unknown): string[] =>
    changes.filter(test).flatMap(({ before, after }) => (after ?? before)?.id ?? []);

  await addJunk(
    ctx,
    idsWhere(({ after }) => isJunk(after)),
  );
  await dropJunk(
    ctx,
    idsWhere(({ before, after }) => after && isJunk(before) && !isJunk(after)),
  );
  await markPairs(
    ctx,
    idsWhere(({ before, after }) => before && after && isInForce(before) && !isInForce(after)),
    true,
  );
  await markPairs(
    ctx,
    idsWhere(({ before, after }) => before && after && !isInForce(before) && isInForce(after)),
    false,
  );
  await dropCredentials(
    ctx,
    idsWhere(({ after }) => !after),
  );
}
