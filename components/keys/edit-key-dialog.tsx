"use client";

import { type ReactNode, useState } from "react";
import { useChange } from "@/components/data/hooks";
import { Dialog } from "@/components/ui/dialog";
import { FormFooter } from "@/components/ui/form-footer";
import { Notice } from "@/components/ui/states";
import { toast } from "@/components/ui/toast";
import type { ApiKey } from "@/lib/contract/schemas/api-key";
import { draftOf, toKeyChanges } from "./key-draft";
import { KeyFields } from "./key-fields";

export function EditKeyDialog({ apiKey, onClose }: { apiKey: ApiKey; onClose: () => void }): ReactNode {
  const [draft, setDraft] = useState(() => draftOf(apiKey));
  const update = useChange("updateKey", {
    silent: true,
    onSuccess({ name }) {
      toast(`Saved ${name}`);
      onClose();
    },
  });

  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="lg"
      title="Edit key"
      description="Its secret stays the same, and the changes apply to its next request."
      onSubmit={() => update.mutate(toKeyChanges(apiKey, draft))}
      footer={
        <>
          {update.error && (
            <Notice tone="danger" className="w-full">
              {update.error.message}
            </Notice>
          )}
          <FormFooter submitLabel="Save key" loading={update.isPending} disabled={draft.name.trim() === ""} />
        </>
      }
    >
      <KeyFields draft={draft} edited={apiKey} onChange={(changes) => setDraft({ ...draft, ...changes })} />
    </Dialog>
  );
}
