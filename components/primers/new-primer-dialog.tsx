"use client";

import { type ReactNode, useState } from "react";
import { hasCode } from "@/components/data/call";
import { useChange } from "@/components/data/hooks";
import { Dialog } from "@/components/ui/dialog";
import { TextareaField, TextField } from "@/components/ui/field";
import { FormFooter } from "@/components/ui/form-footer";

interface NewPrimerDialogProps {
  bank: string;
  open: boolean;
  onOpenChange: (open: boolean) => void;
}

export function NewPrimerDialog({ bank, open, onOpenChange }: NewPrimerDialogProps): ReactNode {
  const create = useChange("putPrimer", { silent: true, onSuccess: () => onOpenChange(false) });
  const error = hasCode(create.error, "version_conflict")
    ? "A primer has this key already, perhaps an archived one."
    : create.error?.message;
  const [blank, setBlank] = useState<string>();

  function submit(form: FormData): void {
    const missing = ["key", "content"].find((field) => String(form.get(field)).trim() === "");
    setBlank(missing);
    if (missing) return;
    create.mutate({
      bank,
      key: String(form.get("key")).trim(),
      content: String(form.get("content")),
      if_version: 0,
    });
  }

  return (
    <Dialog
      open={open}
      onOpenChange={onOpenChange}
      size="lg"
      title="New primer"
      onSubmit={submit}
      footer={<FormFooter submitLabel="Create primer" loading={create.isPending} />}
    >
      <TextField
        name="key"
        label="Key"
        hint="What a task lists under primers."
        placeholder="conventions"
        required
        error={blank === "key" ? "Fill this in." : error}
      />
      <TextareaField
        name="content"
        label="Text"
        rows={10}
        error={blank === "content" ? "Fill this in." : undefined}
        hint="It counts toward the block's cap, before any recalled memory."
        required
      />
    </Dialog>
  );
}
