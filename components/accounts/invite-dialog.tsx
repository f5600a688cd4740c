"use client";

import type { ReactNode } from "react";
import { useChange } from "@/components/data/hooks";
import { Button } from "@/components/ui/button";
import { CodeSnippet } from "@/components/ui/code-snippet";
import { Dialog } from "@/components/ui/dialog";
import { SelectField, TextField } from "@/components/ui/field";
import { FormFooter } from "@/components/ui/form-footer";
import { formatDateTime } from "@/components/ui/format";
import { useOrigin } from "@/components/ui/use-origin";
import type { AccountRole, Invitation } from "@/lib/contract/schemas/account";

export const ROLE_OPTIONS = [
  { value: "member", label: "Member" },
  { value: "admin", label: "Admin" },
];

interface InviteDialogProps {
  onInvited: (invitation: Invitation) => void;
  onClose: () => void;
}

export function InviteDialog({ onInvited, onClose }: InviteDialogProps): ReactNode {
  const invite = useChange("inviteAccount", { silent: true, onSuccess: onInvited });
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Invite someone"
      description="You get a link to pass on. Cairn sends no mail."
      onSubmit={(form) =>
        invite.mutate({ email: String(form.get("email")), role: form.get("role") as AccountRole })
      }
      footer={<FormFooter submitLabel="Create link" loading={invite.isPending} />}
    >
      <TextField
        label="Email"
        name="email"
        type="email"
        autoComplete="off"
        required
        error={invite.error?.message}
      />
      <SelectField
        label="Role"
        name="role"
        options={ROLE_OPTIONS}
        hint="Admins manage accounts, keys and the server. They cannot read other people's banks."
      />
    </Dialog>
  );
}

export function InviteLinkDialog({
  invitation,
  onClose,
}: {
  invitation: Invitation;
  onClose: () => void;
}): ReactNode {
  const { account, path, expires_at } = invitation;
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={`Send this link to ${account.email}`}
      description={`Whoever opens it gets the account, so send it privately. It works once, until ${formatDateTime(expires_at)}, and no earlier link does.`}
      footer={
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      }
    >
      <CodeSnippet title="Invite link" code={useOrigin() + path} wrap />
    </Dialog>
  );
}
