import { z } from "zod";
import { Email, NewPassword } from "@/lib/contract/schemas/account";
import { type Env, oneOf, parseEnv, wholeNumber } from "./env";

export interface OAuthClient {
  clientId: string;
  clientSecret: string;
}

export interface AccountSettings {
  /** The admin to create on an empty database. */
  init: { email: string; password: string | undefined; key: string | undefined } | undefined;
  /** The origin that people open, when a proxy stands in front. */
  publicUrl: string | undefined;
  allowedHosts: string[];
  trustedProxies: number;
  sessionSecret: string | undefined;
  /** Requests a minute for each key. 0 means no limit. */
  keyRateLimit: number;
  oidc: (OAuthClient & { issuer: string; name: string; trustsEmail: boolean }) | undefined;
  github: OAuthClient | undefined;
}

const LongSecret = z.string().min(32, "expected at least 32 characters");
const WebAddress = z.url({
  protocol: /^https?$/,
  abort: true,
  error: "expected an address like https://example.com",
});
const HostNames = z
  .string()
  .transform((list) =>
    list
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean),
  )
  .refine(
    (names) => names.every((name) => /^(\*|(\*\.)?[a-z0-9_.-]+)$/.test(name)),
    "expected names with no scheme or port, like cairn.example.com,*.example.org",
  );

const VARIABLES = {
  CAIRN_INIT_EMAIL: Email.optional(),
  CAIRN_INIT_PASSWORD: NewPassword.optional(),
  CAIRN_INIT_KEY: LongSecret.regex(
    /^[!-~]+$/,
    "expected ASCII with no spaces, as it travels in a header",
  ).optional(),
  CAIRN_PUBLIC_URL: WebAddress.refine((url) => new URL(url).pathname === "/", "expected no path").optional(),
  CAIRN_ALLOWED_HOSTS: HostNames.optional(),
  CAIRN_TRUSTED_PROXIES: wholeNumber(0, 10).default(0),
  CAIRN_SESSION_SECRET: LongSecret.optional(),
  CAIRN_KEY_RATE_LIMIT: wholeNumber(0, 1_000_000_000).default(600_000),
  CAIRN_OIDC_ISSUER: WebAddress.optional(),
  CAIRN_OIDC_CLIENT_ID: z.string().optional(),
  CAIRN_OIDC_CLIENT_SECRET: z.string().optional(),
  CAIRN_OIDC_NAME: z.string().default("single sign-on"),
  CAIRN_OIDC_TRUST_EMAIL: oneOf("on", "off").default("off"),
  CAIRN_GITHUB_CLIENT_ID: z.string().optional(),
  CAIRN_GITHUB_CLIENT_SECRET: z.string().optional(),
};

export function readAccountSettings(env: Env): AccountSettings {
  const given = parseEnv(env, VARIABLES);
  const { CAIRN_INIT_EMAIL: email, CAIRN_INIT_PASSWORD: password, CAIRN_INIT_KEY: key } = given;
  if (!email && (password || key))
    throw new Error("CAIRN_INIT_EMAIL: required with the other CAIRN_INIT settings.");
  if (email && !password && !key) throw new Error("CAIRN_INIT_PASSWORD: required with CAIRN_INIT_EMAIL.");

  const oidc = allOrNone(env, {
    issuer: "CAIRN_OIDC_ISSUER",
    clientId: "CAIRN_OIDC_CLIENT_ID",
    clientSecret: "CAIRN_OIDC_CLIENT_SECRET",
  });
  const trustsEmail = given.CAIRN_OIDC_TRUST_EMAIL === "on";
  // Anyone can make a tenant, and give its users any email.
  if (trustsEmail && /\/(common|organizations|consumers)(\/v2\.0)?\/?$/i.test(oidc?.issuer ?? ""))
    throw new Error("CAIRN_OIDC_TRUST_EMAIL: needs a CAIRN_OIDC_ISSUER that names your own tenant.");
  return {
    init: email ? { email, password, key } : undefined,
    publicUrl: given.CAIRN_PUBLIC_URL && new URL(given.CAIRN_PUBLIC_URL).origin,
    allowedHosts: given.CAIRN_ALLOWED_HOSTS ?? [],
    trustedProxies: given.CAIRN_TRUSTED_PROXIES,
    sessionSecret: given.CAIRN_SESSION_SECRET,
    keyRateLimit: given.CAIRN_KEY_RATE_LIMIT,
    oidc: oidc && { ...oidc, name: given.CAIRN_OIDC_NAME, trustsEmail },
    github: allOrNone(env, {
      clientId: "CAIRN_GITHUB_CLIENT_ID",
      clientSecret: "CAIRN_GITHUB_CLIENT_SECRET",
    }),
  };
}

function allOrNone<Field extends string>(
  env: Env,
  variables: Record<Field, keyof typeof VARIABLES>,
): Record<Field, string> | undefined {
  const names = Object.values<string>(variables);
  const set = names.find((name) => env[name]);
  const missing = names.filter((name) => !env[name]);
  if (!set) return undefined;
  if (missing.length > 0) throw new Error(`${missing.join(", ")}: required with ${set}.`);
  const entries = Object.entries<string>(variables).map(([field, name]) => [field, env[name]]);
  return Object.fromEntries(entries);
}
