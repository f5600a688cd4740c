import { and, eq, or, type SQL, sql } from "drizzle-orm";
import * as contract from "@/lib/contract/rollback";
import { banks } from "@/lib/db/schema/banks";
import { type Actor, can, requirePermission } from "../access/actor";
import { findBank } from "../access/open-bank";
import { writableBanks } from "../access/writable-banks";
import { selectedBy } from "../activity/select-events";
import type { Cairn } from "../cairn";
import { lockKey, revoke } from "../keys/revoke-key";
import type { BankContext } from "../runner/context";
import { implement } from "../runner/implement";
import { withContext } from "../runner/scope";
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
      .where(
        and(
          or(writable, eq(banks.owner_id, key.account_id)),
          sql`exists (select from events where bank_id = "banks"."id" and ${selected})`,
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
