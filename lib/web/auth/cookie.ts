import { sessionSecret } from "@/lib/core/features/accounts/session-secret";
import type { Credential } from "@/lib/core/kernel/access/caller";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { isCrossOrigin } from "../guards/cross-origin";
import { isHttps, sessionCredential } from "./session-cookie";

/** The sign-in that an API request carries. A request that another page caused carries none. */
export async function cookieCredential(cairn: Cairn, request: Request): Promise<Credential | null> {
  const { headers } = request;
  if (!headers.has("cookie")) return null;
  const host = headers.get("x-forwarded-host") ?? new URL(request.url).host;
  const ownOrigin = `${isHttps(headers) ? "https" : "http"}://${host}`;
  const provenance = { origin: headers.get("origin"), fetchSite: headers.get("sec-fetch-site") };
  if (isCrossOrigin(provenance, ownOrigin)) return null;
  return sessionCredential(headers, await sessionSecret(cairn));
}
