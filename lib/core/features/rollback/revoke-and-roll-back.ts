import { and, eq, or, type SQL, sql } from "drizzle-orm";
import * as contract from "@/lib/contract/rollback";
import { lockKey, revoke } from "@/lib/core/features/accounts/keys/revoke-key";
import { selectedBy } from "@/lib/core/features/activity/select-events";
import { type Actor, can, requirePermission } from "@/lib/core/kernel/access/actor";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { findBank } from "@/lib/core/kernel/request/open-bank";
import { withContext } from "@/lib/core/kernel/request/scope";
import { writableBanks } from "@/lib/core/kernel/request/writable-banks";
import { bankStates, banks, IS_ITS_STATE } from "@/lib/db/schema/banks";
import { carryOut } from "./carry-out";
import { planRollback } from "./plan";

/** Commits on its own. Otherwise the key would work until the rollback ended, and its writes would queue up behind it. */
async function revokeFirst(
  cairn: Cairn,
  input: { id: string; dry_run: boolean },
  actor: Actor,
): Promise<void> {
  requirePermission(actor, "memory:review");
  requirePermission(actor, "memory:read");
  if (input.dry_run) return;
  const surface = actor.type === "account" ? "dashboard" : "rest";
  const request = { actor, surface, operation: contract.revokeAndRollBack.name } as const;
  await withContext(cairn, request, "atomic", (ctx) => revoke(ctx, input.id));
}

export const revokeAndRollBack = implement(
  contract.revokeAndRollBack,
  async (ctx, input) => {
    const { key } = await lockKey(ctx, input.id, can(ctx.actor, "admin"));
    const selected = selectedBy({ key_id: key.id, after: input.after }) as SQL;
    const writable = writableBanks(ctx.actor);
    const written = await ctx.db
      .select({ id: banks.id, isWritable: sql<boolean>`${writable} is true` })
      .from(banks)
      .innerJoin(bankStates, IS_ITS_STATE)
      .where(
        and(
          or(writable, eq(banks.owner_id, key.account_id)),
          sql`exists (select from events where bank_id = "bank_states"."bank_id" and ${selected})`,
        ),
      )
      // Every request locks banks in this order, so none deadlock.
      .orderBy(banks.id);

    const opened: BankContext[] = [];
    for (const { id, isWritable } of written) {
      const bank = isWritable && (await findBank(ctx, id, { access: "writer" }));
      if (bank) opened.push(bank);
    }
    const report = await carryOut(ctx, await planRollback(opened, selected), input);
    return { ...report, banks_out_of_reach: written.filter((bank) => !bank.isWritable).length };
  },
  { prepare: revokeFirst },
);
