import { useSyncExternalStore } from "react";

// What a person has typed into items, by item. It outlasts a look at another item or page. It may be sensitive, so it
// stays out of the browser's storage, and closing the tab asks first.

type Edits = ReadonlyMap<string, string>;

const NONE: Edits = new Map();
let edits = NONE;
const listeners = new Set<() => void>();

function askBeforeLeaving(event: BeforeUnloadEvent): void {
  event.preventDefault();
}

/** Null drops the edit. */
export function setEdit(itemId: string, text: string | null): void {
  const next = new Map(edits);
  if (text === null) next.delete(itemId);
  else next.set(itemId, text);
  edits = next;
  if (edits.size > 0) window.addEventListener("beforeunload", askBeforeLeaving);
  else window.removeEventListener("beforeunload", askBeforeLeaving);
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useEdits(): Edits {
  return useSyncExternalStore(
    subscribe,
    () => edits,
    () => NONE,
  );
}
