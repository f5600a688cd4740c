import { useEffect, useState } from "react";
import { useAccount } from "@/components/accounts/account-context";
import type { MemoryPreview } from "@/lib/contract/schemas/memory";

export interface NewToYou {
  isNew: (memory: MemoryPreview) => boolean;
  markAllSeen: () => void;
}

interface Visit {
  /** What was written after this time is new. */
  since: string;
  /** The version that was on screen, for each memory that has been opened. */
  opened: Map<string, number>;
}

/** A visit to a bank lasts as long as the page, so a look at the board does not end it. */
const visits = new Map<string, Visit>();

/** Storage can be switched off, and then every visit is the first. */
function lastSeen(name: string, seen?: string): string | null {
  try {
    if (seen && seen > (localStorage.getItem(name) ?? "")) localStorage.setItem(name, seen);
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

function beginVisit(name: string): Visit {
  const visit = { since: lastSeen(name) ?? new Date().toISOString(), opened: new Map() };
  lastSeen(name, visit.since);
  visits.set(name, visit);
  return visit;
}

/**
 * What others have written since this browser last showed the bank's list. A list that is narrowed hides some of
 * that, so it does not count as a look at the bank.
 */
export function useNewToYou(
  bank: string,
  rows: MemoryPreview[],
  openId: string | null,
  isWhole: boolean,
): NewToYou {
  const account = useAccount();
  const name = `cairn-seen:${account.id}/${bank}`;
  const [visit, setVisit] = useState<Visit>();
  useEffect(() => setVisit(visits.get(name) ?? beginVisit(name)), [name]);

  const inBank = rows.filter(({ bank_id }) => bank_id === bank);
  const newest = inBank
    .map(({ written_at }) => written_at)
    .sort()
    .at(-1);
  useEffect(() => {
    if (visit && isWhole && !document.hidden) lastSeen(name, newest);
  }, [visit, isWhole, name, newest]);

  const openVersion = inBank.find(({ id }) => id === openId)?.version;
  useEffect(() => {
    if (openId && openVersion) visit?.opened.set(openId, openVersion);
  }, [visit, openId, openVersion]);

  return {
    isNew: ({ bank_id, id, version, written_at, author }) =>
      visit !== undefined &&
      bank_id === bank &&
      written_at > visit.since &&
      author.id !== account.id &&
      id !== openId &&
      visit.opened.get(id) !== version,
    markAllSeen() {
      lastSeen(name, newest);
      setVisit(beginVisit(name));
    },
  };
}
