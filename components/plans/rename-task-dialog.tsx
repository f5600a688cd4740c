"use client";

import { type ReactNode, useState } from "react";
import { useBank } from "@/components/banks/bank-context";
import { useChange, useOperation } from "@/components/data/hooks";
import { useUndo } from "@/components/data/undo";
import { Dialog } from "@/components/ui/dialog";
import { TextareaField } from "@/components/ui/field";
import { FormFooter } from "@/components/ui/form-footer";
import type { Task } from "@/lib/contract/schemas/task";
import { quotedNameOf } from "./task-look";

export function RenameTaskDialog({ task, onClose }: { task: Task; onClose: () => void }): ReactNode {
  const bank = useBank().id;
  const offerUndo = useUndo();
  // A plan holds only the start of a long description.
  const stored = useOperation("getMemory", { bank, id: task.id });
  const [typed, setTyped] = useState<string | null>(null);
  const description = typed ?? stored.data?.description ?? task.description ?? "";
  const rename = useChange("updateMemory", {
    silent: true,
    onSuccess(saved, _input, requestId) {
      offerUndo(`Renamed to ${quotedNameOf(saved)}`, { bank, requestId });
      onClose();
    },
  });

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Rename task"
      onSubmit={() => rename.mutate({ bank, id: task.id, description: description.trim() })}
      footer={<FormFooter submitLabel="Rename" loading={rename.isPending} disabled={!typed?.trim()} />}
    >
      <TextareaField
        label="What to do"
        hint="The next worker to claim it gets this wording. Its key stays the same."
        error={(rename.error ?? stored.error)?.message}
        readOnly={!stored.data}
        value={description}
        onChange={(event) => setTyped(event.target.value)}
      />
    </Dialog>
  );
}
