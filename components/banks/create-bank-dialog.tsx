"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useChange } from "@/components/data/hooks";
import { Dialog } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/field";
import { FormFooter } from "@/components/ui/form-footer";

export function CreateBankDialog({
  open,
  onOpenChange,
}: {
  open: boolean;
  onOpenChange: (open: boolean) => void;
}): ReactNode {
  const router = useRouter();
  const create = useChange("createBank", {
    silent: true,
    onSuccess: (bank) => {
      onOpenChange(false);
      router.push(`/banks/${bank.id}`);
    },
  });

  function close(): void {
    create.reset();
    onOpenChange(false);
  }

  function submit(form: FormData): void {
    create.mutate({
      name: String(form.get("name")).trim(),
      description: String(form.get("description")).trim() || null,
    });
  }

  return (
    <Dialog
      open={open}
      onOpenChange={close}
      onSubmit={submit}
      title="New bank"
      description="A bank keeps one set of memories apart from all others. It is private until you share it."
      footer={<FormFooter submitLabel="Create bank" loading={create.isPending} />}
    >
      <TextField
        label="Name"
        name="name"
        required
        maxLength={255}
        autoComplete="off"
        placeholder="project-website"
        hint="Start with project- for a codebase, or user- for a person whom an agent serves."
        error={create.error?.message}
      />
      <TextField
        label="Description"
        name="description"
        maxLength={2000}
        autoComplete="off"
        placeholder="Optional"
      />
    </Dialog>
  );
}
