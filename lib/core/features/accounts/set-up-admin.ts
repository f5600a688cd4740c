import * as contract from "@/lib/contract/accounts";
import { implement } from "@/lib/core/kernel/request/implement";
import { deadLink, dropSetupLinks, requireLink, spendLink } from "./links";
import { hashPassword } from "./passwords";
import { hasAccounts, insertAccount, lockAccounts, toAccount } from "./rows";

export const setUpAdmin = implement(
  contract.setUpAdmin,
  async (ctx, { token, email, name }, password_hash: string) => {
    await lockAccounts(ctx.db);
    await spendLink(ctx, token, ["setup"]);
    if (await hasAccounts(ctx.db)) throw deadLink();
    await dropSetupLinks(ctx.db);
    return toAccount(await insertAccount(ctx, { email, name, role: "admin", password_hash }));
  },
  {
    async prepare(cairn, { token, password }) {
      // The link comes first, so that a stranger cannot make the server hash.
      await requireLink(cairn.database.db, cairn.clock(), token, ["setup"]);
      return hashPassword(password);
    },
  },
);
