import { call, hasCode } from "./call";
import type { MemoryForm } from "./memory-form";

// Unsaved edits live outside any component and are mirrored to the tab's storage, so they outlast a failed
// save, a look at another memory and a reload. Browsers write that storage to disk, so the edits of a memory
// that is sensitive or gone are not left in it.

export interface Draft {
  /** The version that was on screen when the typing began. */
  version: number;
  edits: Partial<MemoryForm>;
  /** What each edited field held then, which tells whether someone else has changed it since. */
  base?: Partial<MemoryForm>;
  isPrivate?: boolean;
}

const PREFIX = "cairn-draft:";
const drafts = new Map<string, Draft | null>();
const listeners = new Set<() => void>();

/** Without `id`, the draft of a new memory. An import keeps ids, so two banks can have the same one. */
export function draftIdOf(bank: string, id = ""): string {
  return `${bank}/${id}`;
}

/** Storage can be full or switched off. Drafts then last until the page is left. */
function withStorage<T>(use: (storage: Storage) => T): T | null {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export function readDraft(id: string): Draft | null {
  if (!drafts.has(id))
    drafts.set(
      id,
      withStorage((storage) => JSON.parse(storage.getItem(PREFIX + id) ?? "null")),
    );
  return drafts.get(id) ?? null;
}

export function writeDraft(id: string, draft: Draft | null): void {
  drafts.set(id, draft);
  for (const listener of listeners) listener();
  withStorage((storage) => {
    storage.removeItem(PREFIX + id);
    if (draft && !draft.isPrivate) storage.setItem(PREFIX + id, JSON.stringify(draft));
  });
}

export function discardDraft(id: string): void {
  writeDraft(id, null);
}

export function subscribeToDrafts(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Takes a draft out of storage. It lasts until the page is left. */
export function stopStoring(id: string): void {
  const draft = readDraft(id);
  if (draft && !draft.isPrivate) writeDraft(id, { ...draft, isPrivate: true });
}

export function draftIds(): string[] {
  const stored = (withStorage(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
  const ids = new Set([...drafts.keys(), ...stored.map((key) => key.slice(PREFIX.length))]);
  return [...ids].filter(readDraft);
}

/** Has the browser ask before a tab with unsaved edits is closed, whether or not they are on screen. */
export function guardDrafts(): () => void {
  const ask = (event: BeforeUnloadEvent): void => {
    if (draftIds().length > 0) event.preventDefault();
  };
  window.addEventListener("beforeunload", ask);
  return () => window.removeEventListener("beforeunload", ask);
}

export function stopStoringDrafts(): void {
  for (const id of draftIds()) stopStoring(id);
}

export function discardDrafts(): void {
  for (const id of draftIds()) discardDraft(id);
}

async function standingOf(draftId: string): Promise<"ordinary" | "sensitive" | "gone"> {
  const [bank = "", id] = draftId.split("/");
  try {
    if (id) return (await call("getMemory", { bank, id })).is_sensitive ? "sensitive" : "ordinary";
    await call("getBank", { bank });
    return "ordinary";
  } catch (error) {
    return hasCode(error, "not_found") ? "gone" : "ordinary";
  }
}

/** For after the person has deleted something, which takes what they had typed there along. */
export async function dropOrphanedDrafts(): Promise<void> {
  for (const id of draftIds()) if ((await standingOf(id)) === "gone") discardDraft(id);
}

/** For what others have done meanwhile. The person can still copy what they typed, until they leave the page. */
export async function unstoreUnsafeDrafts(): Promise<void> {
  for (const id of draftIds()) if ((await standingOf(id)) !== "ordinary") stopStoring(id);
}
