import * as contract from "@/lib/contract/accounts";
import { accountOf } from "@/lib/core/kernel/access/actor";
import { implement } from "@/lib/core/kernel/request/implement";
import { changeAccount, endingSignIns, requireAccountRow, toAccount } from "./rows";

export const getOwnAccount = implement(contract.getOwnAccount, async (ctx) =>
  toAccount(await requireAccountRow(ctx.db, accountOf(ctx.actor).id)),
);

export const renameOwnAccount = implement(contract.renameOwnAccount, async (ctx, { name }) => {
  ctx.record();
  return toAccount(await changeAccount(ctx.db, accountOf(ctx.actor).id, { name }));
});

export const signOutEverywhere = implement(contract.signOutEverywhere, async (ctx) => {
  await changeAccount(ctx.db, accountOf(ctx.actor).id, endingSignIns(ctx.now));
  ctx.record();
  return { success: true as const };
});
