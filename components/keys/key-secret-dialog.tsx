"use client";

import { type ReactNode, useState } from "react";
import { ClientTabs } from "@/components/connect/client-tabs";
import { Button } from "@/components/ui/button";
import { CodeSnippet } from "@/components/ui/code-snippet";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/states";
import { useOrigin } from "@/components/ui/use-origin";
import { isUnprotected } from "@/lib/contract/key-defaults";
import type { NewApiKey } from "@/lib/contract/schemas/api-key";

/** The one time that a key's secret is shown. */
export function KeySecretDialog({ apiKey, onClose }: { apiKey: NewApiKey; onClose: () => void }): ReactNode {
  const [isWarned, setIsWarned] = useState(false);
  const connection = {
    origin: useOrigin(),
    apiKey: apiKey.key,
    bank: apiKey.banks?.length === 1 ? apiKey.banks[0] : undefined,
  };

  return (
    <Dialog
      open
      // Escape or a stray click warns first, as the secret cannot be brought back.
      onOpenChange={() => (isWarned ? onClose() : setIsWarned(true))}
      size="lg"
      title="Copy your key"
      description="This is the only time that it is shown. Cairn keeps just its hash."
      footer={
        // The second half of a double click on Create can land here.
        <Button variant="primary" onClick={(event) => event.detail > 1 || onClose()}>
          Done
        </Button>
      }
    >
      {isWarned && (
        <Notice tone="warning">
          Have you copied the key? Once this closes, you can only rotate it for a new one.
        </Notice>
      )}
      {isUnprotected(apiKey) && (
        <Notice tone="warning">This key does not protect history, so its deletes cannot be undone.</Notice>
      )}
      <CodeSnippet title={apiKey.name} code={apiKey.key} wrap />
      <ClientTabs connection={connection} />
    </Dialog>
  );
}
