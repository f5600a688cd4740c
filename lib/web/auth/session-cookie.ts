import { createHash } from "node:crypto";
import { decode } from "next-auth/jwt";
import type { Credential } from "@/lib/core/kernel/access/caller";

export const SESSION_SECONDS = 30 * 24 * 60 * 60;

/**
 * Cookies ignore ports, so the name tells this instance's from those of others on the same machine.
 * Over HTTPS the `__Host-` prefix keeps a sibling subdomain from planting one.
 */
export function sessionCookieName(secret: string, isHttps: boolean): string {
  const instance = createHash("sha256").update(`cookie name:${secret}`).digest("hex").slice(0, 8);
  return `${isHttps ? "__Host-" : ""}cairn-${instance}.session-token`;
}

/** The guard has settled `x-forwarded-proto` by the time that anything reads it. */
export function isHttps(headers: Pick<Headers, "get">): boolean {
  return headers.get("x-forwarded-proto") === "https";
}

/** Who the cookie says is signed in. Whether that sign-in still holds is for the runner to decide. */
export async function sessionCredential(
  headers: Pick<Headers, "get">,
  secret: string,
): Promise<Credential | null> {
  const prefix = `${sessionCookieName(secret, isHttps(headers))}=`;
  const cookie = headers
    .get("cookie")
    ?.split(/;\s*/)
    .find((pair) => pair.startsWith(prefix));
  if (!cookie) return null;

  // An expired or altered token is the same as none.
  const token = await decode({ token: cookie.slice(prefix.length), secret }).catch(() => null);
  if (!token?.sub || typeof token.signed_in_at !== "string") return null;
  return { type: "account", id: token.sub, signed_in_at: token.signed_in_at };
}
