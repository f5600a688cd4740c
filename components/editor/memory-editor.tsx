"use client";

import { type ReactNode, useMemo } from "react";
import { discardDraft, draftIdOf, writeDraft } from "@/components/data/draft-store";
import { AuthorName } from "@/components/memory/author";
import { Button } from "@/components/ui/button";
import { RelativeTime } from "@/components/ui/relative-time";
import { Notice } from "@/components/ui/states";
import { toastUndo } from "@/components/ui/toast";
import type { Memory } from "@/lib/contract/schemas/memory";
import { conflictsIn } from "./combine";
import { Conflict, showConflict } from "./conflict";
import { useDraft } from "./draft";
import { EditorFrame } from "./editor-frame";
import { formOf } from "./form";
import { MemoryFields } from "./memory-fields";
import { useSave } from "./use-save";
import { ValueField } from "./value-field";

interface MemoryEditorProps {
  bank: string;
  memory: Memory;
  readOnly: boolean;
  onReplaced: (corrected: Memory) => void;
  /** Shown between the value and the other fields. */
  children?: ReactNode;
}

export function MemoryEditor({ bank, memory, readOnly, onReplaced, children }: MemoryEditorProps): ReactNode {
  const stored = useMemo(() => formOf(memory), [memory]);
  const draftId = draftIdOf(bank, memory.id);
  const { draft, form, edit } = useDraft(draftId, stored, memory.version);
  const { save, isSaving, error, reset } = useSave(bank, onReplaced);
  const isNote = memory.kind === "note";
  const isSettledNote = isNote && (memory.is_withheld || memory.is_archived);
  const conflicts = isSaving ? [] : conflictsIn(stored, draft);

  function discard(): void {
    discardDraft(draftId);
    reset();
    toastUndo("Discarded your changes", async () => writeDraft(draftId, draft));
  }

  /** Their side wins where the two differ. The other edits stay. */
  function keepTheirs(): void {
    edit(Object.fromEntries(conflicts.map((field) => [field, stored[field]])));
    reset();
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
      onSave={conflicts.length > 0 ? showConflict : () => save(memory)}
      error={conflicts.length > 0 ? undefined : error}
      status={status}
      actions={
        !readOnly && (
          <>
            {draft && (
              <Button variant="ghost" onClick={discard}>
                Discard
              </Button>
            )}
            <Button type="submit" variant="primary" disabled={!draft} loading={isSaving}>
              Save
            </Button>
          </>
        )
      }
    >
      {conflicts.length > 0 && (
        <Conflict
          theirs={memory}
          mine={form}
          fields={conflicts}
          onKeepMine={() => save(memory)}
          onKeepTheirs={keepTheirs}
        />
      )}
      {memory.is_archived && (
        <Notice tone="neutral">This memory is archived, so recall leaves it out.</Notice>
      )}
      <ValueField
        form={form}
        edit={edit}
        readOnly={readOnly || isSettledNote}
        isTextOnly={isNote}
        isEdited={draft?.edits.value !== undefined}
      />
      {isNote && draft?.edits.value && (
        <p className="-mt-2 text-muted text-xs">
          Saving puts a new note in place of this one, which is kept.
        </p>
      )}
      {children}
      <MemoryFields isNote={isNote} bank={bank} form={form} edit={edit} readOnly={readOnly} />
    </EditorFrame>
  );
}
