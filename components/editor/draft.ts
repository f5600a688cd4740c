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
import type { Memory } from "@/lib/contract/schemas/memory";
import { combine } from "./combine";
import { changedFields, formOf } from "./form";

/** `base` has what the edited fields held when each was first edited. One that is edited now starts from `stored`. */
function draftOf(form: MemoryForm, stored: MemoryForm, version: number, base: Draft["base"]): Draft | null {
  const fields = changedFields(form, stored);
  if (fields.length === 0) return null;
  const pick = (from: MemoryForm): Partial<MemoryForm> =>
    Object.fromEntries(fields.map((field) => [field, from[field]]));
  return {
    version,
    edits: pick(form),
    // The form's tags already take in what others did to theirs.
    base: pick({ ...stored, ...base, tags: stored.tags }),
    isPrivate: form.is_sensitive || stored.is_sensitive,
  };
}

interface DraftState {
  draft: Draft | null;
  /** The stored memory with the edits on top, so untouched fields follow what others write. */
  form: MemoryForm;
  edit: (changes: Partial<MemoryForm>) => void;
}

export function useDraft(id: string, stored: MemoryForm, version: number): DraftState {
  const draft = useSyncExternalStore(subscribeToDrafts, () => readDraft(id));

  useEffect(() => {
    if (stored.is_sensitive) stopStoring(id);
  }, [stored.is_sensitive, id]);

  function edit(changes: Partial<MemoryForm>): void {
    const latest = readDraft(id);
    writeDraft(
      id,
      draftOf({ ...combine(stored, latest), ...changes }, stored, latest?.version ?? version, latest?.base),
    );
  }

  return { draft, form: combine(stored, draft), edit };
}

/** After a save, drops the edits that it carried and keeps any typed while it was under way. */
export function settleDraft(id: string, sent: MemoryForm, saved: Memory): void {
  writeDraft(id, draftOf(combine(sent, readDraft(id)), sent, saved.version, formOf(saved)));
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
