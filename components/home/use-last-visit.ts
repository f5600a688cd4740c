import { useEffect, useState } from "react";
import { useAccount } from "@/components/accounts/account-context";

/**
 * The time of the newest memory that Home showed at the last visit, or "" if there was none. It holds still through
 * this visit, which leaves `newest` for the next. Both come from the server, so the browser's clock plays no part.
 */
export function useLastVisit(newest: string | undefined): string {
  const name = `cairn-home-seen:${useAccount().id}`;
  const [seenTo] = useState(() => {
    try {
      return localStorage.getItem(name) ?? "";
    } catch {
      return "";
    }
  });
  useEffect(() => {
    try {
      if (newest && newest > seenTo) localStorage.setItem(name, newest);
    } catch {
      // With storage switched off, every visit is the first.
    }
  }, [name, newest, seenTo]);
  return seenTo;
}
