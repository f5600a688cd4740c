import { CairnError } from "@/lib/contract/errors";
import type { Credential } from "@/lib/core/kernel/access/caller";
import type { Cairn } from "@/lib/core/kernel/context/cairn";
import { cookieCredential } from "../auth/cookie";

/** The sign-in that a request from one of the dashboard's own pages carries. */
export async function signInOf(cairn: Cairn, request: Request): Promise<Credential> {
  const credential = await cookieCredential(cairn, request);
  if (!credential) throw new CairnError("unauthorized", "You are signed out. Sign in and try again.");
  return credential;
}
