import { and, eq } from "drizzle-orm";
import * as contract from "@/lib/contract/documents";
import type { JsonObject } from "@/lib/contract/json";
import { reachableBanks } from "@/lib/core/kernel/access/bank-role";
import type { BankContext } from "@/lib/core/kernel/context/context";
import { implement } from "@/lib/core/kernel/request/implement";
import { digestOf, putAside } from "@/lib/core/memory/history/set-aside";
import { checkFields } from "@/lib/core/memory/rows/check-fields";
import { anyOf } from "@/lib/db/by-bank";
import { banks } from "@/lib/db/schema/banks";
import { bankProfiles } from "@/lib/db/schema/documents";
import type { PartChange } from "@/lib/db/schema/events";

export const getBankProfiles = implement(contract.getBankProfiles, async (ctx, input) => {
  const rows = await ctx.db
    .select({ id: banks.id, profile: bankProfiles.profile })
    .from(bankProfiles)
    .innerJoin(banks, eq(banks.id, bankProfiles.bank_id))
    .where(and(anyOf(banks.id, input.banks), reachableBanks(ctx.actor)));
  return { profiles: Object.fromEntries(rows.map(({ id, profile }) => [id, profile])) };
});

export async function readProfile(ctx: BankContext): Promise<JsonObject> {
  const [stored] = await ctx.db.select().from(bankProfiles).where(eq(bankProfiles.bank_id, ctx.bank.id));
  return stored?.profile ?? {};
}

/** Sets the earlier profile aside, so that the change can be rolled back. */
export async function replaceProfile(ctx: BankContext, profile: JsonObject): Promise<void> {
  const before = await putAside(ctx, "profile", ctx.bank.id, await readProfile(ctx));
  await ctx.db
    .insert(bankProfiles)
    .values({ bank_id: ctx.bank.id, profile })
    .onConflictDoUpdate({ target: bankProfiles.bank_id, set: { profile } });
  const change: PartChange = { kind: "profile", id: ctx.bank.id, before, after: digestOf(profile) };
  ctx.record({ kind: "bank.updated", detail: { fields: ["profile"], parts: [change] } });
}

export const putBankProfile = implement(contract.putBankProfile, async (ctx, input) => {
  const profile = { ...(await readProfile(ctx)), ...input.profile };
  checkFields({ value: profile }, ctx.cairn.settings.limits);
  await replaceProfile(ctx, profile);
  return { profile };
});
