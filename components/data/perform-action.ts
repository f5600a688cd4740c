"use server";

import { type Perform, performForBrowser } from "@/lib/web/actions/perform-for-browser";
import { signedInCaller } from "@/lib/web/auth/session";
import { host } from "@/lib/web/host";

/**
 * The dashboard's one server action, for writes. Anyone can post to it, so it authenticates on each call.
 * Calls and outcomes travel as JSON text, which carries any stored value unchanged.
 */
export async function performAction(calls: string): Promise<string> {
  const caller = await signedInCaller();
  const perform: Perform | null =
    caller && ((name, input, call) => host().perform({ ...caller, ...call }, name, input));
  return JSON.stringify(await performForBrowser(perform, calls));
}
