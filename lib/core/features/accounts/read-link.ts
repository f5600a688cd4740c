import * as contract from "@/lib/contract/accounts";
import { implement } from "@/lib/core/kernel/request/implement";
import { requireLink } from "./links";
import { requireAccountRow } from "./rows";

export const readAccountLink = implement(contract.readAccountLink, async (ctx, { token }) => {
  const { purpose, account_id } = await requireLink(ctx.db, ctx.now, token, ["setup", "invite", "reset"]);
  if (!account_id) return { purpose, account: null };
  const { email, name } = await requireAccountRow(ctx.db, account_id);
  return { purpose, account: { email, name } };
});
