import { DrizzleQueryError, eq } from "drizzle-orm";
import * as contract from "@/lib/contract/banks";
import { CairnError } from "@/lib/contract/errors";
import { isLimited } from "@/lib/core/kernel/access/actor";
import { kindOf, type OpenedBank } from "@/lib/core/kernel/access/bank-role";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { holdReadsBack } from "@/lib/core/kernel/request/passing";
import { type BankRow, banks } from "@/lib/db/schema/banks";
import { nameTaken, toBank } from "./present";

const UNIQUE_VIOLATION = "23505";

export function refuseSessionBank(ctx: BankContext): void {
  if (ctx.bank.parent_id === null) return;
  throw new CairnError(
    "invalid_input",
    "bank is a session's, and follows its user's bank. Change that one instead.",
  );
}

export async function changeBank(
  ctx: BankContext,
  changes: Partial<Pick<BankRow, "name" | "description" | "public">>,
): Promise<OpenedBank> {
  if (Object.keys(changes).length === 0) return ctx.bank;
  holdReadsBack(ctx);
  try {
    await ctx.db.update(banks).set(changes).where(eq(banks.id, ctx.bank.id));
  } catch (error) {
    const taken =
      error instanceof DrizzleQueryError && (error.cause as { code?: string }).code === UNIQUE_VIOLATION;
    throw taken ? nameTaken(changes.name ?? ctx.bank.name) : error;
  }
  const changed = { ...ctx.bank, ...changes };
  return { ...changed, kind: kindOf(changed) };
}

/** A user's bank is found by its name, so a rename would hand this one's contents to another user. */
function refuseChangeOfUser(ctx: BankContext, name: string): void {
  const isOfUser = ctx.bank.kind === "user" || kindOf({ name, parent_id: null }) === "user";
  if (name === ctx.bank.name || !isOfUser || !isLimited(ctx.actor)) return;
  throw new CairnError(
    "forbidden",
    "A key limited to banks or a user cannot change which user a bank belongs to. Use one with no such limit.",
  );
}

export const updateBank = implement(contract.updateBank, async (ctx, { bank: _bank, ...changes }) => {
  refuseSessionBank(ctx);
  if (changes.name !== undefined) refuseChangeOfUser(ctx, changes.name);
  const changed = await changeBank(ctx, changes);
  ctx.record({ kind: "bank.updated", detail: { fields: Object.keys(changes), public: changed.public } });
  return toBank(changed);
});
