import { useEffect, useSyncExternalStore } from "react";
import {
  type Draft,
  discardDraft,
  readDraft,
  stopStoring,
  subscribeToDrafts,
  writeDraft,
} from "@/components/data/draft-store";
import type { MemoryForm } from "@/components/data/memory-form";
import { useConfirm } from "@/components/ui/confirm";
import { changedFields } from "./form";

function draftOf(form: MemoryForm, stored: MemoryForm, version: number): Draft | null {
  const isPrivate = form.is_sensitive || stored.is_sensitive;
  const edits = changedFields(form, stored).map((field) => [field, form[field]]);
  return edits.length > 0 ? { version, edits: Object.fromEntries(edits), isPrivate } : null;
}

interface DraftState {
  draft: Draft | null;
  /** The stored memory with the edits on top, so untouched fields follow what others write. */
  form: MemoryForm;
  edit: (changes: Partial<MemoryForm>) => void;
}

export function useDraft(id: string, stored: MemoryForm, version: number): DraftState {
  const draft = useSyncExternalStore(subscribeToDrafts, () => readDraft(id));
  const isDirty = draft !== null;

  useEffect(() => {
    if (!isDirty) return;
    const warn = (event: BeforeUnloadEvent): void => {
      if (readDraft(id)) event.preventDefault();
    };
    window.addEventListener("beforeunload", warn);
    return () => window.removeEventListener("beforeunload", warn);
  }, [isDirty, id]);

  useEffect(() => {
    if (stored.is_sensitive) stopStoring(id);
  }, [stored.is_sensitive, id]);

  function edit(changes: Partial<MemoryForm>): void {
    const latest = readDraft(id);
    writeDraft(id, draftOf({ ...stored, ...latest?.edits, ...changes }, stored, latest?.version ?? version));
  }

  return { draft, form: { ...stored, ...draft?.edits }, edit };
}

/** After a save, drops the edits that it carried and keeps any typed while it was under way. */
export function settleDraft(id: string, sent: MemoryForm, savedVersion: number): void {
  writeDraft(id, draftOf({ ...sent, ...readDraft(id)?.edits }, sent, savedVersion));
}

/** Runs `leave`, asking first if that would drop unsaved edits. */
export function useLeaveDraft(id: string): (leave: () => void) => Promise<void> {
  const confirm = useConfirm();
  return async (leave) => {
    const question = {
      title: "Discard your unsaved changes?",
      confirmLabel: "Discard changes",
      cancelLabel: "Keep editing",
    };
    if (readDraft(id) && !(await confirm(question))) return;
    discardDraft(id);
    leave();
  };
}
