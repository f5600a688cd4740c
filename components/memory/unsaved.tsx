"use client";

import { type ReactNode, useSyncExternalStore } from "react";
import { draftIdOf, draftIds, readDraft, subscribeToDrafts } from "@/components/data/draft-store";
import { Badge } from "@/components/ui/badge";

/** Marks a memory whose edits wait in this tab. */
export function UnsavedMark({ memory }: { memory: { bank_id: string; id: string } }): ReactNode {
  const hasDraft = (): boolean => readDraft(draftIdOf(memory.bank_id, memory.id)) !== null;
  return (
    useSyncExternalStore(subscribeToDrafts, hasDraft, () => false) && <Badge tone="warning">Unsaved</Badge>
  );
}

/** Where this tab has unsaved edits. A memory that is not created yet has no id. */
export function useUnsaved(): { bank: string; id?: string }[] {
  const listed = useSyncExternalStore(
    subscribeToDrafts,
    () => draftIds().join(" "),
    () => "",
  );
  return (listed.match(/\S+/g) ?? []).map((draftId) => {
    const [bank = "", id] = draftId.split("/");
    return { bank, id: id || undefined };
  });
}
