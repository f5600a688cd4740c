"use client";

import { Ban, Ellipsis, Pencil, RefreshCw, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAccount } from "@/components/accounts/account-context";
import { useChange } from "@/components/data/hooks";
import { RollbackDialog } from "@/components/rollback/rollback-dialog";
import { IconButton } from "@/components/ui/button";
import { useConfirm } from "@/components/ui/confirm";
import { Menu, MenuItem } from "@/components/ui/menu";
import { toast } from "@/components/ui/toast";
import type { ApiKey } from "@/lib/contract/schemas/api-key";
import { EditKeyDialog } from "./edit-key-dialog";
import { KeySecretDialog } from "./key-secret-dialog";

import { endOf } from "./key-standing";

/** What can be done to a key, with the dialogs that it takes. */
export function KeyMenu({ apiKey }: { apiKey: ApiKey }): ReactNode {
  const { id, name, start } = apiKey;
  const confirm = useConfirm();
  const isOwn = apiKey.account_id === useAccount().id;
  const [dialog, setDialog] = useState<"edit" | "rollback" | null>(null);
  const close = (): void => setDialog(null);
  const rotate = useChange("rotateKey");
  const revoke = useChange("revokeKey", { onSuccess: () => toast(`Revoked ${name}`) });

  async function askToRotate(): Promise<void> {
    const description =
      "Its current secret stops working at once. The key keeps its name, limits and history.";
    if (
      await confirm({
        title: `Rotate ${name} (${start})?`,
        description,
        confirmLabel: "Rotate key",
        tone: "primary",
      })
    )
      rotate.mutate({ id });
  }

  async function askToRevoke(): Promise<void> {
    const description =
      "Anything that uses it is refused from now on. What it wrote stays. This cannot be undone.";
    if (await confirm({ title: `Revoke ${name} (${start})?`, description, confirmLabel: "Revoke key" }))
      revoke.mutate({ id });
  }

  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${name}`} />}>
        {isOwn && !endOf(apiKey) && (
          <>
            <MenuItem icon={Pencil} onSelect={() => setDialog("edit")}>
              Edit
            </MenuItem>
            <MenuItem icon={RefreshCw} onSelect={askToRotate}>
              Rotate
            </MenuItem>
          </>
        )}
        {!apiKey.revoked_at && (
          <MenuItem icon={Ban} danger onSelect={askToRevoke}>
            Revoke
          </MenuItem>
        )}
        <MenuItem icon={Undo2} danger onSelect={() => setDialog("rollback")}>
          {apiKey.revoked_at ? "Undo its writes" : "Revoke this key and undo its writes"}
        </MenuItem>
      </Menu>
      {dialog === "edit" && <EditKeyDialog apiKey={apiKey} onClose={close} />}
      {dialog === "rollback" && <RollbackDialog request={{ revoke: id, subject: name }} onClose={close} />}
      {rotate.data && <KeySecretDialog apiKey={rotate.data} onClose={rotate.reset} />}
    </>
  );
}
