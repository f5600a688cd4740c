"use client";

import { type ReactNode, useMemo } from "react";
import { hasCode } from "@/components/data/call";
import { discardDraft, draftIdOf, writeDraft } from "@/components/data/draft-store";
import { useChange } from "@/components/data/hooks";
import { AuthorName } from "@/components/memory/author";
import { useMemoryChanges } from "@/components/memory/use-memory-changes";
import { Button } from "@/components/ui/button";
import { RelativeTime } from "@/components/ui/relative-time";
import { Notice } from "@/components/ui/states";
import { toast, toastUndo } from "@/components/ui/toast";
import type { Memory } from "@/lib/contract/schemas/memory";
import { Conflict, showConflict } from "./conflict";
import { settleDraft, useDraft } from "./draft";
import { EditorFrame } from "./editor-frame";
import { fieldsToSave, formOf, keptThrough } from "./form";
import { MemoryFields } from "./memory-fields";

export function MemoryEditor({
  bank,
  memory,
  readOnly,
}: {
  bank: string;
  memory: Memory;
  readOnly: boolean;
}): ReactNode {
  const stored = useMemo(() => formOf(memory), [memory]);
  const draftId = draftIdOf(bank, memory.id);
  const { draft, form, edit } = useDraft(draftId, stored, memory.version);
  const changes = useMemoryChanges(bank);
  const update = useChange("updateMemory", {
    silent: true,
    onSuccess: (saved, _input, requestId) => changes.announce(`Saved ${saved.key}`, saved, requestId),
  });
  const isNote = memory.kind === "note";
  const hasConflict = draft !== null && draft.version !== memory.version && !update.isPending;

  function save(): void {
    if (!draft || update.isPending) return;
    const edited = fieldsToSave(form, stored);
    if (Object.keys(edited).length === 0) {
      discardDraft(draftId);
      return;
    }
    const fields = { ...keptThrough(edited, memory), ...edited };
    update.mutateAsync({ bank, id: memory.id, if_version: memory.version, ...fields }).then(
      (saved) => {
        settleDraft(draftId, form, saved.version);
        for (const warning of saved.warnings ?? []) toast.warning(warning);
      },
      // The failure is shown from `update.error`, and the draft stays.
      () => undefined,
    );
  }

  function discard(): void {
    discardDraft(draftId);
    update.reset();
    toastUndo("Discarded your changes", async () => writeDraft(draftId, draft));
  }

  const status = draft ? (
    "Unsaved changes"
  ) : (
    <>
      Version {memory.version} · <AuthorName author={memory.author} /> ·{" "}
      <RelativeTime time={memory.written_at} />
    </>
  );

  return (
    <EditorFrame
      // Overwriting another's change takes the button that says so, never Enter or a shortcut.
      onSave={hasConflict ? showConflict : save}
      error={hasCode(update.error, "version_conflict") ? undefined : update.error?.message}
      status={status}
      actions={
        !readOnly && (
          <>
            {draft && (
              <Button variant="ghost" onClick={discard}>
                Discard
              </Button>
            )}
            <Button type="submit" variant="primary" disabled={!draft} loading={update.isPending}>
              Save
            </Button>
          </>
        )
      }
    >
      {hasConflict && <Conflict theirs={memory} mine={form} onKeepMine={save} onKeepTheirs={discard} />}
      {memory.is_archived && (
        <Notice tone="neutral">This memory is archived, so recall and search leave it out.</Notice>
      )}
      {isNote && !readOnly && (
        <Notice tone="neutral">
          A note's text changes only when a newer note supersedes it. See Details.
        </Notice>
      )}
      <MemoryFields isNote={isNote} bank={bank} form={form} edit={edit} readOnly={readOnly} />
    </EditorFrame>
  );
}
