import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import type { Account } from "@/lib/contract/schemas/account";
import type { Caller } from "@/lib/core/kernel/access/caller";
import { PATH_HEADER } from "../guards/forwarded";
import { host } from "../host";
import { sessionCredential } from "./session-cookie";

export interface SignedIn {
  caller: Caller;
  account: Account;
}

/** Who the cookie names. The runner refuses them if they have since been disabled or signed out. */
export async function signedInCaller(): Promise<Caller | null> {
  const credential = await sessionCredential(await headers(), host().auth.secret);
  return credential && { credential, surface: "dashboard" };
}

export const currentAccount = cache(async (): Promise<SignedIn | null> => {
  const caller = await signedInCaller();
  if (!caller) return null;
  const result = await host().perform(caller, "getOwnAccount", {});
  if (result.ok) return { caller, account: result.data as Account };
  if (result.code === "unauthorized") return null;
  // A database that is away has not signed anyone out.
  throw new Error(result.error);
});

/** Sends a stranger to the sign-in page, which brings them back here afterwards. */
export async function requireAccount(): Promise<SignedIn> {
  const signedIn = await currentAccount();
  if (signedIn) return signedIn;
  const path = (await headers()).get(PATH_HEADER) ?? "/";
  redirect(path === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next: path })}`);
}

export async function requireAdmin(): Promise<SignedIn> {
  const signedIn = await requireAccount();
  if (signedIn.account.role !== "admin") notFound();
  return signedIn;
}
