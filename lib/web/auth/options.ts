import type { AuthOptions, User } from "next-auth";
import CredentialsProvider from "next-auth/providers/credentials";
import type { ErrorBody, Result } from "@/lib/contract/errors";
import type { SignIn } from "@/lib/core/features/accounts/sign-in";
import { CLIENT_ADDRESS_HEADER } from "../guards/forwarded";
import type { AuthHost } from "./auth-host";
import { identityProviders, type VerifiedProfile } from "./providers";
import { isHttps, SESSION_SECONDS, sessionCookieName } from "./session-cookie";

/** next-auth's options for one request. `onRefusal` hears of a sign-in that failed for more than a wrong password. */
export function authOptions(
  auth: AuthHost,
  headers: Headers,
  onRefusal: (refusal: ErrorBody) => void,
): AuthOptions {
  const secure = isHttps(headers);
  let signIn: SignIn | undefined;

  async function authorize(
    typed: Partial<Record<"email" | "password", unknown>> | undefined,
  ): Promise<User | null> {
    const result = await auth.signInWithPassword({
      email: typeof typed?.email === "string" ? typed.email : "",
      password: typeof typed?.password === "string" ? typed.password : "",
      address: headers.get(CLIENT_ADDRESS_HEADER) ?? "unknown",
    });
    if (!result.ok && result.code === "unauthorized") return null;
    if (!result.ok) onRefusal(result);
    return { id: accept(result).id };
  }

  /** next-auth puts a thrown message into the sign-in page's address, so only the code is thrown. */
  function accept(result: Result<SignIn>): SignIn {
    if (!result.ok) throw new Error(result.code);
    signIn = result.data;
    return signIn;
  }

  return {
    secret: auth.secret,
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    useSecureCookies: secure,
    cookies: {
      sessionToken: {
        name: sessionCookieName(auth.secret, secure),
        options: { httpOnly: true, sameSite: "lax", path: "/", secure },
      },
    },
    pages: { signIn: "/sign-in", signOut: "/account", error: "/sign-in", verifyRequest: "/sign-in" },
    providers: [
      CredentialsProvider({ credentials: { email: {}, password: {} }, authorize }),
      ...identityProviders(auth.providers),
    ],
    callbacks: {
      async signIn({ account, profile }): Promise<boolean> {
        if (account?.type === "oauth") {
          accept(
            await auth.signInWithVerifiedEmails(
              account.provider,
              (profile as VerifiedProfile).verified_emails,
            ),
          );
        }
        return signIn !== undefined;
      },
      jwt: ({ token }) => (signIn ? { sub: signIn.id, signed_in_at: signIn.signed_in_at } : token),
      session: ({ session, token }) => Object.assign(session, { user: { id: token.sub } }),
    },
    logger: {
      // Its default prints whole provider responses, which can hold tokens.
      error: (code, about) => auth.warn(code, (about instanceof Error ? about : about.error)?.message),
      warn: (code) => auth.warn(code),
      debug: () => {},
    },
  };
}
