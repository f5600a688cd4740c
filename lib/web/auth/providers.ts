import type { Profile } from "next-auth";
import GitHubProvider from "next-auth/providers/github";
import type { OAuthConfig } from "next-auth/providers/oauth";
import { z } from "zod";
import type { AccountSettings, OAuthClient } from "@/lib/core/kernel/settings/sign-in";

export type IdentityProviders = Pick<AccountSettings, "oidc" | "github">;

const GITHUB_API = "https://api.github.com";

const OidcClaims = z.object({
  sub: z.string(),
  email: z.string().optional(),
  // Some providers send the flag as text.
  email_verified: z.unknown().optional(),
  // Entra ID never sends that flag. If asked to, it says whether the owner of the email's domain is verified.
  xms_edov: z.unknown().optional(),
});
const GitHubUser = z.object({ id: z.number() });
const GitHubEmails = z.array(z.object({ email: z.string(), primary: z.boolean(), verified: z.boolean() }));

/** What each provider's answer is reduced to. An email that the provider has not verified proves nothing. */
export interface VerifiedProfile extends Profile {
  sub: string;
  verified_emails: string[];
}

export function identityProviders({ oidc, github }: IdentityProviders): OAuthConfig<VerifiedProfile>[] {
  return [...(oidc ? [oidcProvider(oidc)] : []), ...(github ? [gitHubProvider(github)] : [])];
}

/** Whether the provider says that the email is verified, or undefined if it does not say. */
function verdictOf({ email_verified, xms_edov }: z.output<typeof OidcClaims>): boolean | undefined {
  const flag = email_verified ?? xms_edov ?? undefined;
  return flag === undefined ? undefined : /^(true|1)$/i.test(String(flag));
}

function oidcProvider(oidc: NonNullable<IdentityProviders["oidc"]>): OAuthConfig<VerifiedProfile> {
  return {
    id: "oidc",
    name: oidc.name,
    type: "oauth",
    wellKnown: `${oidc.issuer.replace(/\/$/, "")}/.well-known/openid-configuration`,
    clientId: oidc.clientId,
    clientSecret: oidc.clientSecret,
    authorization: { params: { scope: "openid email profile" } },
    idToken: true,
    checks: ["pkce", "state", "nonce"],
    userinfo: {
      async request({ client, tokens }): Promise<VerifiedProfile> {
        // next-auth types this as plain parameters, but passes the validated token set.
        const tokenSet = tokens as Exclude<Parameters<typeof client.userinfo>[0], string>;
        const fromToken = OidcClaims.parse(tokenSet.claims());
        // A provider may keep the email out of the ID token and serve it from its userinfo endpoint.
        const isComplete = fromToken.email !== undefined && verdictOf(fromToken) !== undefined;
        const served = isComplete ? fromToken : OidcClaims.parse(await client.userinfo(tokenSet));
        const claims = served.email === undefined ? fromToken : served;
        const isVerified = verdictOf(claims) ?? (oidc.trustsEmail && verdictOf(fromToken) !== false);
        return { sub: claims.sub, verified_emails: isVerified && claims.email ? [claims.email] : [] };
      },
    },
    profile: ({ sub }) => ({ id: sub }),
  };
}

function gitHubProvider(github: OAuthClient): OAuthConfig<VerifiedProfile> {
  const standard = GitHubProvider(github) as unknown as OAuthConfig<VerifiedProfile>;
  return {
    ...standard,
    // next-auth's own lookup takes the profile's email without asking whether it is verified.
    userinfo: { request: ({ tokens }) => gitHubProfile(tokens.access_token ?? "") },
    profile: ({ sub }) => ({ id: sub }),
  };
}

export async function gitHubProfile(accessToken: string, api: string = GITHUB_API): Promise<VerifiedProfile> {
  async function get(path: string): Promise<unknown> {
    const response = await fetch(`${api}${path}`, { headers: { authorization: `Bearer ${accessToken}` } });
    if (!response.ok) throw new Error(`GitHub answered ${response.status} for ${path}`);
    return response.json();
  }
  const [user, emails] = await Promise.all([get("/user"), get("/user/emails")]);
  return {
    sub: String(GitHubUser.parse(user).id),
    verified_emails: GitHubEmails.parse(emails)
      .filter(({ verified }) => verified)
      .sort((a, b) => Number(b.primary) - Number(a.primary))
      .map(({ email }) => email),
  };
}
