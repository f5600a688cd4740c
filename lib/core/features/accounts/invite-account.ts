import * as contract from "@/lib/contract/accounts";
import { CairnError } from "@/lib/contract/errors";
import { implement } from "@/lib/core/kernel/request/implement";
import { beginAdministering } from "./administer";
import { issueLink } from "./links";
import { changeAccount, findAccountByEmail, insertAccount, toAccount } from "./rows";

export const inviteAccount = implement(contract.inviteAccount, async (ctx, { email, role }) => {
  await beginAdministering(ctx);
  const existing = await findAccountByEmail(ctx.db, email);
  if (existing && !existing.is_invited) {
    throw new CairnError(
      "conflict",
      `${email} already has an account. For a forgotten password, run \`cairn reset-password\` on the server.`,
    );
  }
  const account = existing
    ? await changeAccount(ctx.db, existing.id, { role, disabled_at: null })
    : await insertAccount(ctx, { email, role, is_invited: true });
  const { path, expires_at } = await issueLink(ctx, "invite", account.id);
  ctx.record({ detail: { account_id: account.id, role } });
  return { account: toAccount(account), path, expires_at: expires_at.toISOString() };
});
