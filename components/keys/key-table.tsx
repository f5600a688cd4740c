"use client";

import { Ban, Ellipsis, Pencil, RefreshCw, Undo2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAccount } from "@/components/accounts/account-context";
import { useChange } from "@/components/data/hooks";
import { RollbackDialog } from "@/components/rollback/rollback-dialog";
import type { RollbackRequest } from "@/components/rollback/use-rollback";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { useConfirm } from "@/components/ui/confirm";
import { Menu, MenuItem } from "@/components/ui/menu";
import { RelativeTime } from "@/components/ui/relative-time";
import { ActionsTd, ActionsTh, Table, Td, Th } from "@/components/ui/table";
import { toast } from "@/components/ui/toast";
import { isUnprotected } from "@/lib/contract/key-defaults";
import type { ApiKey, NewApiKey } from "@/lib/contract/schemas/api-key";
import { EditKeyDialog } from "./edit-key-dialog";
import { KeyReach } from "./key-reach";
import { KeySecretDialog } from "./key-secret-dialog";
import { ProtectKeyButton } from "./protect-key-button";

export function KeyTable({ keys, showOwner = false }: { keys: ApiKey[]; showOwner?: boolean }): ReactNode {
  const [rotated, setRotated] = useState<NewApiKey | null>(null);
  const accountId = useAccount().id;
  const [edited, setEdited] = useState<ApiKey | null>(null);
  const [rollback, setRollback] = useState<RollbackRequest | null>(null);
  return (
    <>
      <Table label="Keys">
        <thead>
          <tr>
            <Th>Key</Th>
            {showOwner && <Th>Owner</Th>}
            <Th>Permissions</Th>
            <Th>Reach</Th>
            <Th>Last used</Th>
            <Th>Expires</Th>
            <ActionsTh />
          </tr>
        </thead>
        <tbody>
          {keys.map((key) => (
            <tr key={key.id} className={endOf(key) ? "text-muted" : undefined}>
              <Td>
                <div className="flex items-center gap-2">
                  <span className="max-w-56 truncate font-medium" title={key.name}>
                    {key.name}
                  </span>
                  {endOf(key) && <Badge tone={key.revoked_at ? "danger" : "warning"}>{endOf(key)}</Badge>}
                  {isUnprotected(key) && <Badge tone="warning">Deletes for good</Badge>}
                </div>
                <p className="font-mono text-muted text-xs">{key.start}</p>
              </Td>
              {showOwner && <Td className="max-w-56 truncate">{key.account_email}</Td>}
              <Td>
                <div className="flex max-w-72 flex-wrap gap-1">
                  {key.permissions.map((permission) => (
                    <Badge
                      key={permission}
                      tone={permission === "full" || permission === "admin" ? "violet" : "neutral"}
                    >
                      {permission}
                    </Badge>
                  ))}
                  {key.permissions.length === 0 && <span className="text-muted">None</span>}
                </div>
              </Td>
              <Td className="min-w-36">
                <KeyReach apiKey={key} />
                {isUnprotected(key) && key.account_id === accountId && (
                  <div className="mt-1">
                    <ProtectKeyButton apiKey={key} />
                  </div>
                )}
              </Td>
              <Td>
                <RelativeTime time={key.last_used_at} />
              </Td>
              <Td>
                <RelativeTime time={key.expires_at} />
              </Td>
              <ActionsTd>
                <KeyMenu apiKey={key} onEdit={setEdited} onRotated={setRotated} onRollBack={setRollback} />
              </ActionsTd>
            </tr>
          ))}
        </tbody>
      </Table>
      {edited && <EditKeyDialog apiKey={edited} onClose={() => setEdited(null)} />}
      {rotated && <KeySecretDialog apiKey={rotated} onClose={() => setRotated(null)} />}
      {rollback && <RollbackDialog request={rollback} onClose={() => setRollback(null)} />}
    </>
  );
}

function endOf({ revoked_at, expires_at }: ApiKey): "Revoked" | "Expired" | null {
  if (revoked_at) return "Revoked";
  return expires_at && Date.parse(expires_at) <= Date.now() ? "Expired" : null;
}

interface KeyMenuProps {
  apiKey: ApiKey;
  onEdit: (key: ApiKey) => void;
  onRotated: (key: NewApiKey) => void;
  onRollBack: (request: RollbackRequest) => void;
}

function KeyMenu({ apiKey, onEdit, onRotated, onRollBack }: KeyMenuProps): ReactNode {
  const { id, name } = apiKey;
  const confirm = useConfirm();
  const isOwn = apiKey.account_id === useAccount().id;
  const rotate = useChange("rotateKey", { onSuccess: onRotated });
  const revoke = useChange("revokeKey", { onSuccess: () => toast(`Revoked ${name}`) });

  async function askToRotate(): Promise<void> {
    const description =
      "Its current secret stops working at once. The key keeps its name, limits and history.";
    if (await confirm({ title: `Rotate ${name}?`, description, confirmLabel: "Rotate key", tone: "primary" }))
      rotate.mutate({ id });
  }

  async function askToRevoke(): Promise<void> {
    const description =
      "Anything that uses it is refused from now on. What it wrote stays. This cannot be undone.";
    if (await confirm({ title: `Revoke ${name}?`, description, confirmLabel: "Revoke key" }))
      revoke.mutate({ id });
  }

  return (
    <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${name}`} />}>
      {isOwn && !endOf(apiKey) && (
        <>
          <MenuItem icon={Pencil} onSelect={() => onEdit(apiKey)}>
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
      <MenuItem icon={Undo2} danger onSelect={() => onRollBack({ revoke: id, subject: name })}>
        {apiKey.revoked_at ? "Undo its writes" : "Revoke this key and undo its writes"}
      </MenuItem>
    </Menu>
  );
}
