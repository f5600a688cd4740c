"use client";

import { type ReactNode, useRef } from "react";
import { hasCode } from "@/components/data/call";
import { discardDraft, draftIdOf } from "@/components/data/draft-store";
import { useChange } from "@/components/data/hooks";
import { useUndo } from "@/components/data/undo";
import { useDraft, useLeaveDraft } from "@/components/editor/draft";
import { EditorFrame } from "@/components/editor/editor-frame";
import { fieldsToSave, formOf, type NewMemoryDefaults, requireContents } from "@/components/editor/form";
import { MemoryFields } from "@/components/editor/memory-fields";
import { ValueField } from "@/components/editor/value-field";
import { quotedTitleOf } from "@/components/memory/title";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/field";
import { SidePanel } from "@/components/ui/side-panel";
import type { Memory } from "@/lib/contract/schemas/memory";

interface NewMemoryPanelProps {
  bank: string;
  defaults: NewMemoryDefaults;
  onClose: () => void;
  onCreated: (memory: Memory) => void;
}

export function NewMemoryPanel({ bank, defaults, onClose, onCreated }: NewMemoryPanelProps): ReactNode {
  const draftId = draftIdOf(bank);
  const { form, edit } = useDraft(draftId, formOf(defaults), 0);
  const leaveDraft = useLeaveDraft(draftId);
  const offerUndo = useUndo();
  // It stays set after success, since the form can be on screen for a moment longer.
  const isSent = useRef(false);
  const create = useChange("writeMemories", {
    silent: true,
    onSuccess: ({ memories: [memory] }, _input, requestId) => {
      discardDraft(draftId);
      if (!memory) return;
      offerUndo(`Created ${quotedTitleOf(memory)}`, { bank, requestId });
      onCreated(memory);
    },
    onError() {
      isSent.current = false;
    },
  });
  const keyIsTaken = hasCode(create.error, "version_conflict");

  function save(): void {
    if (isSent.current) return;
    const fields = { ...defaults, value: "", ...fieldsToSave(form, formOf({})) };
    requireContents(form);
    isSent.current = true;
    // Version 0 means that the key must be new, so this never overwrites a memory unseen.
    create.mutate({ bank, memories: [{ ...fields, key: form.key.trim() || undefined, if_version: 0 }] });
  }

  return (
    <SidePanel bare label="New memory" onClose={() => leaveDraft(onClose)}>
      <EditorFrame
        onSave={save}
        error={
          keyIsTaken
            ? "That key is taken. Choose another, or open the memory that has it."
            : create.error?.message
        }
        actions={
          <Button type="submit" variant="primary" loading={create.isPending}>
            Create memory
          </Button>
        }
      >
        <ValueField form={form} edit={edit} readOnly={false} autoFocus />
        <TextField
          label="Key"
          autoComplete="off"
          placeholder="deploy/region"
          hint="Optional. A name that agents can read and overwrite it by."
          value={form.key}
          onChange={(event) => edit({ key: event.target.value })}
        />
        <MemoryFields bank={bank} form={form} edit={edit} readOnly={false} />
      </EditorFrame>
    </SidePanel>
  );
}
