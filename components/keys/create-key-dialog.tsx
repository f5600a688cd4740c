"use client";

import { type ReactNode, useState } from "react";
import { useChange } from "@/components/data/hooks";
import { Dialog } from "@/components/ui/dialog";
import { FormFooter } from "@/components/ui/form-footer";
import { Notice } from "@/components/ui/states";
import { type KeyPreset, newDraft, toKeyInput } from "./key-draft";
import { KeyFields } from "./key-fields";
import { KeySecretDialog } from "./key-secret-dialog";

interface CreateKeyDialogProps {
  open: boolean;
  onOpenChange: (open: boolean) => void;
  preset?: KeyPreset;
  /** For a page that shows the secret itself. The dialog then closes in place of showing it. */
  onCreated?: (secret: string) => void;
}

export function CreateKeyDialog({ open, ...props }: CreateKeyDialogProps): ReactNode {
  // Unmounting on close drops the secret and the draft.
  return open ? <KeyCreation {...props} /> : null;
}

function KeyCreation({ onOpenChange, preset, onCreated }: Omit<CreateKeyDialogProps, "open">): ReactNode {
  const [draft, setDraft] = useState(() => newDraft(preset));
  // The expiry counts from one moment, so that a double click sends the same request twice and makes one key.
  const [openedAt] = useState(Date.now);
  const close = (): void => onOpenChange(false);
  const create = useChange("createKey", {
    silent: true,
    onSuccess({ key }) {
      if (!onCreated) return;
      onCreated(key);
      close();
    },
  });

  if (create.data && !onCreated) return <KeySecretDialog apiKey={create.data} onClose={close} />;
  return (
    <Dialog
      open
      onOpenChange={close}
      size="lg"
      title="New key"
      description="Give each agent its own, so that you can tell their changes apart and revoke one alone."
      onSubmit={() => create.mutate(toKeyInput(draft, openedAt))}
      footer={
        <>
          {create.error && (
            <Notice tone="danger" className="w-full">
              {create.error.message}
            </Notice>
          )}
          <FormFooter
            submitLabel="Create key"
            loading={create.isPending}
            disabled={draft.permissions.length === 0 || draft.name.trim() === ""}
          />
        </>
      }
    >
      <KeyFields draft={draft} onChange={(changes) => setDraft({ ...draft, ...changes })} />
    </Dialog>
  );
}
