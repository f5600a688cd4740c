import * as contract from "@/lib/contract/accounts";
import { CairnError } from "@/lib/contract/errors";
import { accountOf } from "@/lib/core/kernel/access/actor";
import { implement } from "@/lib/core/kernel/request/implement";
import { dropLinks } from "./links";
import { throttled } from "./password-attempts";
import { hashPassword, passwordMatches } from "./passwords";
import { changeAccount, endingSignIns, lockAccounts, requireAccountRow } from "./rows";

interface Hashes {
  checked: string | null;
  next: string;
}

function wrongCurrentPassword(): CairnError {
  return new CairnError("invalid_input", "The current password is wrong.", { fields: ["current_password"] });
}

export const changePassword = implement(
  contract.changePassword,
  async (ctx, _input, hashes: Hashes) => {
    await lockAccounts(ctx.db);
    const { id, password_hash } = await requireAccountRow(ctx.db, accountOf(ctx.actor).id);
    if (password_hash !== hashes.checked) throw wrongCurrentPassword();
    await changeAccount(ctx.db, id, { password_hash: hashes.next, ...endingSignIns(ctx.now) });
    await dropLinks(ctx.db, id);
    ctx.record();
    return { success: true as const };
  },
  {
    async prepare(cairn, input, actor) {
      const { id, email, password_hash } = await requireAccountRow(cairn.database.db, accountOf(actor).id);
      // Someone who joined through a provider has no password to give.
      if (password_hash !== null) {
        const check = (): Promise<boolean> => passwordMatches(input.current_password, password_hash);
        if (!(await throttled(cairn, { email, source: id }, check))) throw wrongCurrentPassword();
      }
      return { checked: password_hash, next: await hashPassword(input.new_password) };
    },
  },
);
