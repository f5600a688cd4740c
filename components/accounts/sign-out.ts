import { signOut as endSession } from "next-auth/react";
import { discardDrafts } from "@/components/data/draft-store";

const CHANNEL = "cairn-sign-out";

/** Loads the sign-in page afresh, so that nothing of this account stays in the tab's memory. */
function leave(): void {
  discardDrafts();
  window.location.replace("/sign-in");
}

export async function signOut(): Promise<void> {
  discardDrafts();
  await endSession({ redirect: false });
  new BroadcastChannel(CHANNEL).postMessage(null);
  leave();
}

/** Makes this tab leave when another signs out. Returns the way to stop. */
export function followSignOut(): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = leave;
  return () => channel.close();
}
