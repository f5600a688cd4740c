import type { Result } from "@/lib/contract/errors";
import { hasAccounts } from "@/lib/core/features/accounts/rows";
import { sessionSecret } from "@/lib/core/features/accounts/session-secret";
import {
  type PasswordAttempt,
  type SignIn,
  signInWithPassword,
  signInWithVerifiedEmails,
} from "@/lib/core/features/accounts/sign-in";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { asCairnError } from "@/lib/core/kernel/request/failure";
import type { IdentityProviders } from "./providers";

/** What next-auth, inside Next's bundle, needs from the running core. No request can name these. */
export interface AuthHost {
  secret: string;
  providers: IdentityProviders;
  warn(code: string, reason?: string): void;
  hasAccounts(): Promise<Result<boolean>>;
  signInWithPassword(attempt: PasswordAttempt): Promise<Result<SignIn>>;
  signInWithVerifiedEmails(provider: string, emails: string[]): Promise<Result<SignIn>>;
}

export async function createAuthHost(cairn: Cairn): Promise<AuthHost> {
  const { oidc, github } = cairn.settings.accounts;

  function settle<T>(work: Promise<T>): Promise<Result<T>> {
    return work.then(
      (data) => ({ ok: true, data }),
      (error) => ({ ok: false, ...asCairnError(cairn, error, { operation: "account.sign_in" }).toJSON() }),
    );
  }

  return {
    secret: await sessionSecret(cairn),
    providers: { oidc, github },
    warn: (code, reason) => cairn.log.warn({ code, reason }, "sign-in problem"),
    hasAccounts: () => settle(hasAccounts(cairn.database.db)),
    signInWithPassword: (attempt) => settle(signInWithPassword(cairn, attempt)),
    signInWithVerifiedEmails: (provider, emails) => settle(signInWithVerifiedEmails(cairn, provider, emails)),
  };
}
