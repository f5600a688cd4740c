import { useRef } from "react";
import { call, hasCode } from "@/components/data/call";
import { discardDraft, draftIdOf, readDraft } from "@/components/data/draft-store";
import { useChange } from "@/components/data/hooks";
import { quotedTitleOf } from "@/components/memory/title";
import { useMemoryChanges } from "@/components/memory/use-memory-changes";
import { toast } from "@/components/ui/toast";
import type { Memory } from "@/lib/contract/schemas/memory";
import { combine, conflictsIn } from "./combine";
import { settleDraft } from "./draft";
import { fieldsToSave, formOf, keptThrough, requireContents } from "./form";

const ATTEMPTS = 3;

interface Saving {
  /** Saves the memory's draft. Throws at once on bad input. */
  save: (memory: Memory) => void;
  isSaving: boolean;
  error: string | undefined;
  reset: () => void;
}

/** A note's text never changes, so a corrected one is a new memory, which `onReplaced` is given. */
export function useSave(bank: string, onReplaced: (corrected: Memory) => void): Saving {
  const changes = useMemoryChanges(bank);
  const isUnderWay = useRef(false);
  const options = {
    silent: true,
    onSuccess: (saved: Memory, _input: unknown, requestId: string) =>
      changes.announce(`Saved ${quotedTitleOf(saved)}`, saved, requestId),
  };
  const update = useChange("updateMemory", options);
  const correct = useChange("correctNote", options);

  /** Checks the input before it returns, so that a mistake is thrown to the form. */
  function send(memory: Memory): Promise<void> {
    const draftId = draftIdOf(bank, memory.id);
    const stored = formOf(memory);
    const form = combine(stored, readDraft(draftId));
    const edited = fieldsToSave(form, stored);
    if (Object.keys(edited).length === 0) return Promise.resolve(discardDraft(draftId));
    if (edited.value !== undefined && memory.kind !== "primer") requireContents(form);

    const address = { bank, id: memory.id, if_version: memory.version };
    if (memory.kind === "note" && edited.value !== undefined) {
      return correct.mutateAsync({ ...address, ...edited, value: form.value.text }).then((corrected) => {
        discardDraft(draftId);
        onReplaced(corrected);
      });
    }
    return update.mutateAsync({ ...address, ...keptThrough(edited, memory), ...edited }).then((saved) => {
      settleDraft(draftId, form, saved);
      for (const warning of saved.warnings ?? []) toast.warning(warning);
    });
  }

  /** Someone may have written a moment before the save. If that touched other fields, the two combine. */
  function sendOverOthers(memory: Memory, attempts: number): Promise<void> {
    return send(memory).catch(async (error) => {
      if (attempts === 1 || !hasCode(error, "version_conflict")) throw error;
      const latest = await call("getMemory", { bank, id: memory.id });
      const conflicts = conflictsIn(formOf(latest), readDraft(draftIdOf(bank, memory.id)));
      if (conflicts.length === 0) await sendOverOthers(latest, attempts - 1);
      else reset();
    });
  }

  function reset(): void {
    update.reset();
    correct.reset();
  }

  function save(memory: Memory): void {
    if (isUnderWay.current) return;
    reset();
    const sending = sendOverOthers(memory, ATTEMPTS);
    isUnderWay.current = true;
    // A failure is shown from `error`, and the draft stays.
    void sending
      .catch(() => undefined)
      .finally(() => {
        isUnderWay.current = false;
      });
  }

  const error = update.error ?? correct.error;
  return {
    save,
    reset,
    isSaving: update.isPending || correct.isPending,
    error: hasCode(error, "version_conflict")
      ? "Not saved yet: someone else has just changed it."
      : error?.message,
  };
}
