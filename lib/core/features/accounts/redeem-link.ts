import * as contract from "@/lib/contract/accounts";
import { implement } from "@/lib/core/kernel/request/implement";
import { deadLink, requireLink, spendLink } from "./links";
import { forgiveAttempts } from "./password-attempts";
import { hashPassword } from "./passwords";
import { changeAccount, endingSignIns, lockAccounts, toAccount } from "./rows";

export const redeemAccountLink = implement(
  contract.redeemAccountLink,
  async (ctx, { token, name }, password_hash: string) => {
    await lockAccounts(ctx.db);
    const { account_id, purpose } = await spendLink(ctx, token, ["invite", "reset"]);
    if (!account_id) throw deadLink();
    const changes = { name, password_hash, is_invited: false, ...endingSignIns(ctx.now) };
    const account = await changeAccount(ctx.db, account_id, changes);
    await forgiveAttempts(ctx.db, account.email);
    ctx.record({ detail: { account_id, purpose } });
    return toAccount(account);
  },
  {
    async prepare(cairn, { token, password }) {
      // The link comes first, so that a stranger cannot make the server hash.
      await requireLink(cairn.database.db, cairn.clock(), token, ["invite", "reset"]);
      return hashPassword(password);
    },
  },
);
