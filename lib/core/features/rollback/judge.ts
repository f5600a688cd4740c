import { isDeepStrictEqual } from "node:util";
import type { Author } from "@/lib/contract/schemas/common";
import type { MemoryState } from "@/lib/db/schema/events";

/** One change in a memory's life. `is_selected` marks those being rolled back. */
export interface Step {
  id: number;
  is_selected: boolean;
  actor: Author;
  before: MemoryState | null;
  after: MemoryState | null;
}

export interface Verdict {
  /** The state before the selected changes, or null if they created the memory. */
  original: MemoryState | null;
  conflict: "edited_since" | "edited_between" | null;
  editor: Author | null;
  /** What someone else made of it before a selected change wrote over that. */
  theirs: MemoryState | null;
}

/** `is_withheld` is not among them: it follows from notes, and settles itself once those are rolled back. */
export const RESTORED_SETTINGS = [
  "tier",
  "priority",
  "is_archived",
  "is_locked",
  "is_sensitive",
  "retention_policy",
  "expires_at",
] as const satisfies (keyof MemoryState)[];

/** Putting back an expiry that has passed would delete the memory for good, so it is archived instead. */
export function restorable(state: MemoryState, now: Date): MemoryState {
  const hasLapsed = state.expires_at !== null && new Date(state.expires_at) <= now;
  return hasLapsed ? { ...state, expires_at: null, is_archived: true } : state;
}

/**
 * Reads one memory's changes, oldest first, and says what is left to undo, if anything. States are compared by what
 * they hold, so changes that were already undone drop out, and an undo that was itself undone is no conflict.
 */
export function judge(
  steps: Step[],
  digestOf: (version: number) => string | undefined,
  now: Date,
): Verdict | null {
  function isSame(a: MemoryState, b: MemoryState): boolean {
    const digest = digestOf(a.version);
    const saysSame = a.version === b.version || (digest !== undefined && digest === digestOf(b.version));
    const isPlacedSame = !a.labels || !b.labels || isDeepStrictEqual(a.labels, b.labels);
    return saysSame && isPlacedSame && RESTORED_SETTINGS.every((setting) => a[setting] === b[setting]);
  }
  function isUndone(state: MemoryState, { original, theirs }: Verdict): boolean {
    const isBackAt = (earlier: MemoryState): boolean => isSame(state, restorable(earlier, now));
    return (original ? isBackAt(original) : state.is_archived) || (theirs !== null && isBackAt(theirs));
  }
  /** Someone else came between two selected changes, but nothing of the earlier ones was left to undo. */
  function startsAfresh(earlier: Verdict, left: MemoryState, found: MemoryState): boolean {
    return !isSame(found, left) && (isUndone(found, earlier) || isUndone(left, earlier));
  }

  let verdict: Verdict | null = null;
  let left: MemoryState | null = null;
  let latestEditor: Author | null = null;
  for (const { is_selected, actor, before, after } of steps) {
    if (!after || (before && isSame(before, after))) continue;
    if (!is_selected) {
      latestEditor = actor;
      continue;
    }
    if (!verdict || !before || !left || startsAfresh(verdict, left, before)) {
      verdict = { original: before, conflict: null, editor: null, theirs: null };
    } else if (!isSame(before, left)) {
      verdict = {
        original: verdict.original,
        conflict: "edited_between",
        editor: latestEditor,
        theirs: before,
      };
    }
    left = after;
  }

  const current = steps.at(-1)?.after;
  if (!verdict || !left || !current) return null;
  // Archived or not, a task counts in its plan until it loses its status.
  const isStrayTask = !verdict.original && Boolean(current.status) && isSame(current, left);
  if (isUndone(current, verdict) && !isStrayTask) return null;
  if (isSame(current, left)) return verdict;
  if (isUndone(left, verdict)) return null;
  return { ...verdict, conflict: "edited_since", editor: latestEditor, theirs: null };
}
