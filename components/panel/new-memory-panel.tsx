"use client";

import type { ReactNode } from "react";
import { hasCode } from "@/components/data/call";
import { discardDraft, draftIdOf } from "@/components/data/draft-store";
import { useChange } from "@/components/data/hooks";
import { useDraft, useLeaveDraft } from "@/components/editor/draft";
import { EditorFrame } from "@/components/editor/editor-frame";
import { fieldsToSave, formOf, type NewMemoryDefaults } from "@/components/editor/form";
import { MemoryFields } from "@/components/editor/memory-fields";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/field";
import { SidePanel } from "@/components/ui/side-panel";
import { toast } from "@/components/ui/toast";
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
  const create = useChange("writeMemories", {
    silent: true,
    onSuccess: ({ memories: [memory] }) => {
      discardDraft(draftId);
      toast("Memory created");
      if (memory) onCreated(memory);
    },
  });
  const keyIsTaken = hasCode(create.error, "version_conflict");

  function save(): void {
    const fields = { ...defaults, value: "", ...fieldsToSave(form, formOf({})) };
    // Version 0 means that the key must be new, so this never overwrites a memory unseen.
    create.mutate({ bank, memories: [{ ...fields, key: form.key || undefined, if_version: 0 }] });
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
        <TextField
          label="Key"
          autoFocus
          autoComplete="off"
          placeholder="deploy/region"
          hint="The name that agents read it by. Left empty, it is the memory's id."
          value={form.key}
          onChange={(event) => edit({ key: event.target.value })}
        />
        <MemoryFields bank={bank} form={form} edit={edit} readOnly={false} />
      </EditorFrame>
    </SidePanel>
  );
}
