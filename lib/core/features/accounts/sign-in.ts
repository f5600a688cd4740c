import { CairnError } from "@/lib/contract/errors";
import { MAX_PASSWORD_LENGTH } from "@/lib/contract/password-length";
import { Email } from "@/lib/contract/schemas/account";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import type { Context } from "@/lib/core/kernel/context/context";
import { withContext } from "@/lib/core/kernel/request/scope";
import type { AccountRow } from "@/lib/db/schema/accounts";
import { dropLinks } from "./links";
import { throttled } from "./password-attempts";
import { passwordMatches } from "./passwords";
import { changeAccount, findAccountByEmail, lockAccounts, requireAccountRow } from "./rows";

// These are not operations: they trust their caller about the network address and the provider's answer.

export interface SignIn {
  id: string;
  signed_in_at: string;
}

export interface PasswordAttempt {
  email: string;
  password: string;
  address: string;
}

export async function signInWithPassword(cairn: Cairn, attempt: PasswordAttempt): Promise<SignIn> {
  const email = Email.safeParse(attempt.email).data;
  if (!email || attempt.password.length > MAX_PASSWORD_LENGTH) throw wrongPassword();

  const account = await findAccountByEmail(cairn.database.db, email);
  const isRight = await throttled(cairn, { email, source: attempt.address }, () =>
    passwordMatches(attempt.password, account?.password_hash ?? null),
  );
  if (!account || !isRight) throw wrongPassword();

  return admit(cairn, account, "password", (current) => {
    // The password may have been changed while it was being checked.
    if (current.password_hash !== account.password_hash) throw wrongPassword();
  });
}

/** Signs in the account, existing or invited, of the first of these emails that has one. Never makes an account. */
export async function signInWithVerifiedEmails(
  cairn: Cairn,
  provider: string,
  emails: string[],
): Promise<SignIn> {
  for (const claimed of emails) {
    const email = Email.safeParse(claimed).data;
    const account = email && (await findAccountByEmail(cairn.database.db, email));
    if (account) return admit(cairn, account, provider);
  }
  throw new CairnError(
    "not_found",
    "No account has an email that the provider has verified. Ask an admin for an invite.",
  );
}

function admit(
  cairn: Cairn,
  account: AccountRow,
  method: string,
  recheck?: (current: AccountRow) => void,
): Promise<SignIn> {
  const request = {
    actor: { type: "account", account },
    surface: "dashboard",
    operation: "account.sign_in",
  } as const;
  return withContext(cairn, request, "atomic", async (ctx) => {
    await lockAccounts(ctx.db);
    const current = await requireAccountRow(ctx.db, account.id);
    recheck?.(current);
    if (current.disabled_at) throw new CairnError("forbidden", "This account is disabled. Ask an admin.");

    // Joining through a provider must not leave the invite link able to set a password.
    if (current.is_invited) await dropLinks(ctx.db, current.id);
    const signedInAt = stamp(ctx, current);
    await changeAccount(ctx.db, current.id, { last_sign_in_at: signedInAt, is_invited: false });
    ctx.record({ detail: { method } });
    return { id: current.id, signed_in_at: signedInAt.toISOString() };
  });
}

/** Never earlier than what another process has stored, whatever this one's clock says. */
function stamp(ctx: Context, account: AccountRow): Date {
  const times = [ctx.now, account.sessions_valid_from, account.last_sign_in_at];
  return new Date(Math.max(...times.map((time) => time?.getTime() ?? 0)));
}

function wrongPassword(): CairnError {
  return new CairnError("unauthorized", "The email or password is wrong.");
}
