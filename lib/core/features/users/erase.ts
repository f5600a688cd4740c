import { and, eq } from "drizzle-orm";
import { CairnError } from "@/lib/contract/errors";
import type { Footprint } from "@/lib/contract/schemas/user";
import * as contract from "@/lib/contract/users";
import { removeBank } from "@/lib/core/features/banks/delete-bank";
import { familyOf, measureFootprint } from "@/lib/core/features/banks/footprint";
import { can } from "@/lib/core/kernel/access/actor";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { dropJobsOf } from "@/lib/core/kernel/jobs/table";
import { implement } from "@/lib/core/kernel/request/implement";
import { policyHolds } from "@/lib/core/memory/gate/tool-rule";
import { unexpiredAt } from "@/lib/core/memory/rows/live";
import { anyOf } from "@/lib/db/by-bank";
import { memories } from "@/lib/db/schema/memories";
import { openSessionBank, openUserBank, TO_WRITE } from "./banks";

/** Every row of a user or session hangs from its bank, so deleting the bank leaves nothing. */
export async function eraseBank(ctx: BankContext): Promise<void> {
  await ctx.db.execute(dropJobsOf(await familyOf(ctx)));
  await removeBank(ctx);
}

/** Otherwise an agent could get round a lock by deleting the session or the user that holds it. */
async function refuseIfLocked(ctx: BankContext): Promise<void> {
  if (can(ctx.actor, "bank:manage")) return;
  const isLocked = and(
    anyOf(memories.bank_id, await familyOf(ctx)),
    eq(memories.is_locked, true),
    unexpiredAt(ctx.now),
  );
  if ((await ctx.db.$count(memories, isLocked)) === 0) return;
  const whose = ctx.bank.parent_id ? "session" : "user";
  throw new CairnError(
    "locked",
    `A person locked some of this ${whose}'s memory. Ask them to unlock it, or use a key that has bank:manage.`,
  );
}

async function countAndErase(
  ctx: BankContext,
  dry_run: boolean,
): Promise<{ success: true; dry_run: boolean; deleted: Footprint }> {
  await refuseIfLocked(ctx);
  const deleted = await measureFootprint(ctx);
  if (!dry_run) await eraseBank(ctx);
  return { success: true, dry_run, deleted };
}

export const deleteSession = implement(contract.deleteSession, async (ctx, { user, session, dry_run }) => {
  const userCtx = await openUserBank(ctx, user, TO_WRITE);
  return countAndErase(await openSessionBank(userCtx, session, TO_WRITE), dry_run);
});

export const eraseUser = implement(contract.eraseUser, async (ctx, { user, dry_run }) => {
  const userCtx = await openUserBank(ctx, user, TO_WRITE);
  if (policyHolds(userCtx, ["forget"])) {
    throw new CairnError(
      "forbidden",
      "This key needs a review to forget a fact, so it cannot erase a user. Use another key.",
    );
  }
  return countAndErase(userCtx, dry_run);
});
